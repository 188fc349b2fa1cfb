/* The similarities of all pairs. Each is computed once and stored twice.
 * The job owns the memory, but for what the caller stores into. */
#ifndef MODWALK_SIMILARITY_ALL_PAIRS_H
#define MODWALK_SIMILARITY_ALL_PAIRS_H

#include "similarity/similarity.h"

typedef struct {
  const Similarity *similarity;
  void *const *scratch; /* by worker, for rows of n columns */
  const int *profiles;
  int n;
  /* Stores `n` values, which lie `stride` apart, in a row from column `first`
   * on. It is called on any thread, and for no cell twice. */
  void (*store)(void *context, int row, int first, const double *values,
                size_t stride, int n);
  void *context;
} AllPairs;

void fill_all_pairs(Job *job, const AllPairs *pairs);

/* Fills the n x n matrix `out` for the given proteins. The row and the column
 * of a protein that is -1 get `missing`. */
void similarity_of_all(Job *job, const Similarity *similarity,
                       const int *proteins, int n, double missing, double *out);

#endif
