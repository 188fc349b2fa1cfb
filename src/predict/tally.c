#include "predict/tally.h"

#include "predict/columns.h"

#include <math.h>

Tally tally_new(Job *job, int n_terms) {
  return (Tally){.n_terms = n_terms,
                 .votes = NEW(job, float, n_terms + BLOCK),
                 .voted = NEW(job, int, n_terms + 1),
                 .packed = NEW(job, float, n_terms + BLOCK)};
}

void tally_clear(Tally *tally) {
  memset(tally->votes, 0, sizeof(float) * (size_t)tally->n_terms);
  tally->total = 0;
}

void tally_add(Tally *tally, const Sets *terms, const int *voters,
               const float *votes, int n) {
  float *const sum = tally->votes;
  for (int k = 0; k < n; k++) {
    const int *const next = set_items(terms, voters[k + 2 < n ? k + 2 : k]);
    __builtin_prefetch(next);
    __builtin_prefetch(next + 16);
    __builtin_prefetch(next + 32);
    const int *const own = set_items(terms, voters[k]);
    const int n_own = set_size(terms, voters[k]);
    const float vote = votes[k];
#pragma GCC unroll 4
    for (int i = 0; i < n_own; i++) {
      sum[own[i]] += vote;
    }
    tally->total += (double)n_own * vote;
  }
}

INLINE int count_reaching(const float *values, int n, float bound) {
  int count[8] = {0};
  for (int first = 0; first < n; first += 8) {
    for (int i = 0; i < 8; i++) {
      count[i] += (values + first)[i] >= bound;
    }
  }
  int sum = 0;
  for (int i = 0; i < 8; i++) {
    sum += count[i];
  }
  return sum;
}

/* Positive floats are in the order of their bits, which are found in turn. */
VECTORISED float least_of_best(float *values, int n, int most) {
  memset(values + n, 0, sizeof(Column));
  union {
    uint32_t bits;
    float value;
  } least = {0}, tried;
  int reached = n;
  for (uint32_t bit = 1U << 30; bit > 0 && reached > most; bit /= 2) {
    tried.bits = least.bits | bit;
    const int count = count_reaching(values, n, tried.value);
    if (count >= most) {
      least = tried;
      reached = count;
    }
  }
  return least.value;
}

/* Just under the votes that the `most` best terms are sure to reach: the best
 * of each group of terms stand in for all. */
INLINE float under_best(const float *votes, int end, int most) {
  enum { GROUPS = 1024 };
  float best[GROUPS + BLOCK] = {0};
  for (int first = 0; first + BLOCK <= end; first += BLOCK) {
    float *const group = best + first % GROUPS;
    for (int i = 0; i < BLOCK; i++) {
      const float own = (votes + first)[i];
      group[i] = own > group[i] ? own : group[i];
    }
  }
  return nextafterf(least_of_best(best, GROUPS, most), 0);
}

VECTORISED int tally_best(const Tally *tally, int end, int most, int *best) {
  int *const voted = tally->voted;
  float *const packed = tally->packed;
  const float under = under_best(tally->votes, end, most);
  Column bounds;
  for (int i = 0; i < BLOCK; i++) {
    bounds[i] = under;
  }
  int n = 0;
  for (int first = 0; first < end; first += BLOCK) {
    for (uint32_t above = column_above(tally->votes + first, bounds); above;
         above &= above - 1) {
      const int t = first + __builtin_ctz(above);
      voted[n] = t;
      packed[n] = tally->votes[t];
      n += t < end;
    }
  }
  const float least = least_of_best(packed, n, most);
  int ties = most; /* that there is room for */
  for (int k = 0; k < n; k++) {
    ties -= packed[k] > least;
  }
  int n_best = 0;
  for (int k = 0; k < n && n_best < most; k++) {
    const bool tied = packed[k] == least;
    best[n_best] = voted[k];
    n_best += (packed[k] > least) | (tied & (ties > 0));
    ties -= tied;
  }
  return n_best;
}
