// What the terminate handlers of a libc++abi with exceptions ask of an exception. If that library's own answers
// were linked, so would be its __cxa_throw, whose header the handlers here cannot read. None has its class.
#include "exception.h"

bool is_its_class(const void *) __asm__("_ZN10__cxxabiv121__isOurExceptionClassEPK17_Unwind_Exception");
bool is_its_class(const void *) { return false; }

unsigned long long class_of(const void *) __asm__("_ZN10__cxxabiv119__getExceptionClassEPK17_Unwind_Exception");
unsigned long long class_of(const void *) { return 0; }
