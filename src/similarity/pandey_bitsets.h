/* The intersection of a few of one term's bit sets in the index: the term's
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
  const uint16_t *conditions; /* terms below bitsets_of_term() */
  int n;
} Intersection;

INLINE Intersection intersection_new(const PandeyIndex *index, int t,
                                     const uint16_t *conditions, int n) {
  return (Intersection){index->bits + index->offset[t], bitset_words(index, t),
                        set_size(&index->terms->carriers, t), conditions, n};
}

INLINE const uint64_t *intersection_set(const Intersection *intersection,
                                        int k) {
  return intersection->sets +
         intersection->conditions[k] * intersection->n_words;
}

/* The processor follows a long set by itself once it has begun. */
INLINE void intersection_prefetch(const Intersection *intersection) {
  for (int k = 0; k < intersection->n; k++) {
    __builtin_prefetch(intersection_set(intersection, k));
    __builtin_prefetch(intersection_set(intersection, k) + 8);
  }
}

INLINE uint64_t intersection_word(const Intersection *intersection, size_t w) {
  uint64_t bits = UINT64_MAX;
  for (int k = 0; k < intersection->n; k++) {
    bits &= intersection_set(intersection, k)[w];
  }
  return bits;
}

/* Counts from word *w on, `width` quads at a time, for as long as they fit.
 * `width` is a constant of at most 8, so that the quads stay in registers. */
INLINE int count_quads(const Intersection *intersection, size_t *w, int width) {
  const size_t stride = (size_t)width * QUAD;
  int count = 0;
  for (; *w + stride <= intersection->n_words; *w += stride) {
    Quad bits[8];
#pragma GCC unroll 8
    for (int j = 0; j < width; j++) {
      bits[j] = ((const Quad *)(intersection_set(intersection, 0) + *w))[j];
    }
    for (int k = 1; k < intersection->n; k++) {
#pragma GCC unroll 8
      for (int j = 0; j < width; j++) {
        bits[j] &= ((const Quad *)(intersection_set(intersection, k) + *w))[j];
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

INLINE int intersection_count(const Intersection *intersection) {
  if (intersection->n == 0) {
    return intersection->n_carriers;
  }
  size_t w = 0;
  int count = count_quads(intersection, &w, 8);
  count += count_quads(intersection, &w, 4);
  count += count_quads(intersection, &w, 2);
  count += count_quads(intersection, &w, 1);
  for (; w < intersection->n_words; w++) {
    count += __builtin_popcountll(intersection_word(intersection, w));
  }
  return count;
}

/* Lists the places of the carriers that pass, and returns their number. */
INLINE int intersection_list(const Intersection *intersection, int *places) {
  int n = 0;
  for (int first = 0; first < intersection->n_carriers; first += 64) {
    const int left = intersection->n_carriers - first;
    uint64_t bits = intersection_word(intersection, (size_t)first / 64);
    bits &= left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX;
    for (; bits; bits &= bits - 1) {
      places[n++] = first + __builtin_ctzll(bits);
    }
  }
  return n;
}

#endif
