// What is being thrown, from the throw until a landing pad has read it.
void *__irwasm_exception;
