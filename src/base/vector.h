/* VECTORISED compiles a function twice, and the loader picks the AVX2 version
 * on processors that have it. Neither version fuses or reorders floating-point
 * operations, so both give the same bits. ThreadSanitizer cannot start with
 * such functions. */
#ifndef MODWALK_BASE_VECTOR_H
#define MODWALK_BASE_VECTOR_H

#include <stdint.h> /* also defines __GLIBC__ */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&        \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* For the helpers of a VECTORISED function, which must be compiled with it, and
 * for those that only prefetch, whose calls GCC would otherwise delete. */
#define INLINE static inline __attribute__((always_inline))

#endif
