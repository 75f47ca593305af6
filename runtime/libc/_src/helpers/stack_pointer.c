// What `global.set __stack_pointer` in a program's asm becomes.
__asm__(".globaltype __stack_pointer, i32");

void __irwasm_set_stack_pointer(void *to) { __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(to)); }
