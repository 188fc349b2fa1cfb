/* The default predictor takes terms in blocks, with a column for each feature.
 * Their length is fixed, which lets the compiler use vector code. What lies
 * past the last term of a block is finite, and means nothing. */
#ifndef MODWALK_PREDICT_COLUMNS_H
#define MODWALK_PREDICT_COLUMNS_H

#include "base/vector.h"

#include <string.h>

enum { BLOCK = 32, ONE_BITS = 0x3f800000 };

typedef float Column[BLOCK];

/* How many of `n` items are in the block that starts at `first`. */
static inline int block_size(int first, int n) {
  return n - first < BLOCK ? n - first : BLOCK;
}

static inline void columns_to_rows(Column *columns, int width, int n,
                                   float *rows) {
  for (int i = 0; i < n; i++) {
    for (int f = 0; f < width; f++) {
      *rows++ = columns[f][i];
    }
  }
}

static inline void rows_to_columns(const float *rows, int width, int n,
                                   Column *columns) {
  for (int i = 0; i < n; i++) {
    for (int f = 0; f < width; f++) {
      columns[f][i] = *rows++;
    }
  }
}

/* A bit for each of a block's values that is above its bound. */
INLINE uint32_t column_above(const float *values, const float *bounds) {
  uint32_t above = 0;
  for (int i = 0; i < BLOCK; i++) {
    above |= (uint32_t)(values[i] > bounds[i]) << i;
  }
  return above;
}

/* The nearest number from 0 to 1. Floats are in the order of their bits, on
 * which the compiler dares to drop the branches. */
INLINE float column_share(float x) {
  int32_t bits;
  memcpy(&bits, &x, sizeof bits);
  bits = bits < 0 ? 0 : bits < ONE_BITS ? bits : ONE_BITS;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* logf() of a positive number, in a form that becomes vector code. With x as
 * m * 2^e and m near 1, the series in (m - 1) / (m + 1) needs four terms. */
INLINE float column_log(float x) {
  int32_t bits;
  memcpy(&bits, &x, sizeof bits);
  const int32_t root_half = 0x3f3504f3;
  const int32_t above = bits + (ONE_BITS - root_half);
  const int32_t e = (above >> 23) - 127;
  bits = (above & 0x7fffff) + root_half;
  float m;
  memcpy(&m, &bits, sizeof m);
  const float s = (m - 1) / (m + 1);
  const float q = s * s;
  return (float)e * 0.69314718F +
         s * (2 + q * (2.0F / 3 + q * (2.0F / 5 + q * (2.0F / 7))));
}

#endif
