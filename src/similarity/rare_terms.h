/* The rare terms that one profile, the row, shares with each of many columns.
 *
 * Few pairs share any. A row with many columns marks the carriers of its rare
 * terms, and one with few reads the columns' lists. The job owns the memory. */
#ifndef MODWALK_SIMILARITY_RARE_TERMS_H
#define MODWALK_SIMILARITY_RARE_TERMS_H

#include "terms/term_index.h"

/* Bit k of a mark stands for the row's k-th rare term. The last bit says that
 * the mark is incomplete, and the column's list must be read. */
#define UNMARKED ((uint64_t)1 << 63)

/* One thread's scratch. */
typedef struct {
  const TermIndex *index;
  int row;
  bool *has;      /* by term: whether the row has it */
  uint64_t *mark; /* by profile; it holds for the row's columns alone */
  const int *columns;
  int *near; /* places in `columns` of those that may share rare terms */
  int n_near;
  int *shared;
} RareTerms;

/* For rows of at most `most` columns. */
RareTerms rare_terms_new(Job *job, const TermIndex *index, int most);

/* Begins a row, and lists its near columns. The places of the other
 * n - n_near go in `far`, unless that is NULL. */
void rare_terms_divide(RareTerms *rare, int row, const int *columns, int n,
                       int *far);

/* rare_terms_shared() for an incomplete mark. */
int rare_terms_read(const RareTerms *rare, int j);

/* Lists in `shared`, ascending, the rare terms that the row shares with its
 * j-th near column, and returns their number. Fastest when j counts up. */
INLINE int rare_terms_shared(const RareTerms *rare, int j) {
  uint64_t mark = rare->mark[rare->columns[rare->near[j]]];
  if (mark & UNMARKED) {
    return rare_terms_read(rare, j);
  }
  const int *const own = set_items(&rare->index->rare, rare->row);
  int n = 0;
  for (; mark; mark &= mark - 1) {
    rare->shared[n++] = own[__builtin_ctzll(mark)];
  }
  return n;
}

#endif
