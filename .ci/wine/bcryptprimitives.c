/* Rust's standard library takes its random numbers from this DLL, which Wine 8 lacks. */
#include <stddef.h>

/* RtlGenRandom, under the name that advapi32.dll exports. */
unsigned char SystemFunction036(void *buffer, unsigned long length);

int ProcessPrng(void *buffer, size_t length) { return SystemFunction036(buffer, length); }
