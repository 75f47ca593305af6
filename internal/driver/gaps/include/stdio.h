/* wasi-libc marks tmpnam and tmpfile as missing, and irwasm links them. */
#pragma push_macro("tmpnam")
#pragma push_macro("tmpfile")
#undef tmpnam
#undef tmpfile
#define tmpnam __missing_tmpnam
#define tmpfile __missing_tmpfile
#include_next <stdio.h>
#pragma pop_macro("tmpnam")
#pragma pop_macro("tmpfile")

#ifndef __IRWASM_STDIO_H
#define __IRWASM_STDIO_H

#ifndef L_tmpnam
#define L_tmpnam 20
#define TMP_MAX 10000
#endif

#ifdef __cplusplus
extern "C" {
#endif

char *(tmpnam)(char *);
FILE *(tmpfile)(void);

#ifdef __cplusplus
}
#endif

#endif
