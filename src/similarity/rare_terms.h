/* The tail terms that one profile, the row, shares with each of many columns.
 *
 * Few pairs share any. A row with many columns marks the carriers of its tail
 * terms, and one with few reads the columns' tails. The job owns the memory. */
#ifndef MODWALK_SIMILARITY_RARE_TERMS_H
#define MODWALK_SIMILARITY_RARE_TERMS_H

#include "terms/term_index.h"

/* Bit k of a mark stands for term k of the row's tail. The last bit says that
 * the mark is incomplete, and the column's tail must be read. */
#define UNMARKED ((uint64_t)1 << 63)

/* One thread's scratch. */
typedef struct {
  const TermIndex *index;
  int row;
  bool *has;      /* by term: whether the row has it */
  uint64_t *mark; /* by profile; it holds for the row's columns alone */
  const int *columns;
  /* Places in `columns`: those that may share tail terms, and the others. */
  int *near;
  int n_near;
  int *far;
  int n_far;
  int *shared;
} Tails;

/* For rows of at most `most` columns. */
Tails tails_new(Job *job, const TermIndex *index, int most);

/* Begins a row, and divides its columns into the near and the far. */
void tails_divide(Tails *tails, int row, const int *columns, int n);

/* tails_shared() for an incomplete mark. */
int tails_read(const Tails *tails, int j);

/* Lists in `shared`, ascending, the tail terms that the row shares with its
 * j-th near column, and returns their number. Fastest when j counts up. */
INLINE int tails_shared(const Tails *tails, int j) {
  uint64_t mark = tails->mark[tails->columns[tails->near[j]]];
  if (mark & UNMARKED) {
    return tails_read(tails, j);
  }
  const int *const own = set_items(&tails->index->tail, tails->row);
  int n = 0;
  for (; mark; mark &= mark - 1) {
    tails->shared[n++] = own[__builtin_ctzll(mark)];
  }
  return n;
}

#endif
