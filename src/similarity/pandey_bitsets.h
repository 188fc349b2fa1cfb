/* The intersection of a few of one term's bit sets in a census: the term's
 * carriers that meet some conditions. It borrows all its memory. */
#ifndef MODWALK_SIMILARITY_PANDEY_BITSETS_H
#define MODWALK_SIMILARITY_PANDEY_BITSETS_H

#include "similarity/pandey_index.h"

/* Four words, which the compiler makes one vector where it can. */
typedef uint64_t Quad __attribute__((vector_size(QUAD * sizeof(uint64_t))));

typedef struct {
  const uint64_t *sets;
  size_t n_words; /* of each set */
  int n_carriers;
  const uint16_t *conditions; /* terms within the census's reach */
  int n;
} Sieve;

INLINE Sieve sieve_new(const Census *census, int t, const uint16_t *conditions,
                       int n) {
  return (Sieve){census->bits + census->offset[t], census_words(census, t),
                 set_size(&census->index->carriers, t), conditions, n};
}

INLINE const uint64_t *sieve_set(const Sieve *sieve, int k) {
  return sieve->sets + sieve->conditions[k] * sieve->n_words;
}

/* The processor follows a long set by itself once it has begun. */
INLINE void sieve_prefetch(const Sieve *sieve) {
  for (int k = 0; k < sieve->n; k++) {
    __builtin_prefetch(sieve_set(sieve, k));
    __builtin_prefetch(sieve_set(sieve, k) + 8);
  }
}

INLINE uint64_t sieve_word(const Sieve *sieve, size_t w) {
  uint64_t bits = UINT64_MAX;
  for (int k = 0; k < sieve->n; k++) {
    bits &= sieve_set(sieve, k)[w];
  }
  return bits;
}

/* Counts from word *w on, `width` quads at a time, for as long as they fit.
 * `width` is a constant of at most 8, so that the quads stay in registers. */
INLINE int count_quads(const Sieve *sieve, size_t *w, int width) {
  const size_t stride = (size_t)width * QUAD;
  int count = 0;
  for (; *w + stride <= sieve->n_words; *w += stride) {
    Quad bits[8];
#pragma GCC unroll 8
    for (int j = 0; j < width; j++) {
      bits[j] = ((const Quad *)(sieve_set(sieve, 0) + *w))[j];
    }
    for (int k = 1; k < sieve->n; k++) {
#pragma GCC unroll 8
      for (int j = 0; j < width; j++) {
        bits[j] &= ((const Quad *)(sieve_set(sieve, k) + *w))[j];
      }
    }
#pragma GCC unroll 8
    for (int j = 0; j < width; j++) {
      count +=
          __builtin_popcountll(bits[j][0]) + __builtin_popcountll(bits[j][1]) +
          __builtin_popcountll(bits[j][2]) + __builtin_popcountll(bits[j][3]);
    }
  }
  return count;
}

INLINE int sieve_count(const Sieve *sieve) {
  if (sieve->n == 0) {
    return sieve->n_carriers;
  }
  size_t w = 0;
  int count = count_quads(sieve, &w, 8);
  count += count_quads(sieve, &w, 4);
  count += count_quads(sieve, &w, 2);
  count += count_quads(sieve, &w, 1);
  for (; w < sieve->n_words; w++) {
    count += __builtin_popcountll(sieve_word(sieve, w));
  }
  return count;
}

/* Lists the places of the carriers that pass, and returns their number. */
INLINE int sieve_list(const Sieve *sieve, int *places) {
  int n = 0;
  for (int first = 0; first < sieve->n_carriers; first += 64) {
    const int left = sieve->n_carriers - first;
    uint64_t bits = sieve_word(sieve, (size_t)first / 64);
    bits &= left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX;
    for (; bits; bits &= bits - 1) {
      places[n++] = first + __builtin_ctzll(bits);
    }
  }
  return n;
}

#endif
