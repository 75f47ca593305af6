#include "lock.h"

// What is being thrown, from the throw until a landing pad has read it.
PER_THREAD void *__irwasm_exception;
