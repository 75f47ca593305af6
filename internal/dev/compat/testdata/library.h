// Each declaration stands for a convention that two objects must share.
typedef struct { int x, y, z; } Box;

extern int started;
Box grow(Box box, Box by);
double sum(int count, ...);
unsigned __int128 widen(unsigned long long high, unsigned long long low);
signed char narrow(signed char a, unsigned short b);
int apply(int (*f)(int), int x, int divisor);
int hook(void);
int call_hook(void);
