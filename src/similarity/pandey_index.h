/* An index for counting the proteins that carry every term of a set.
 *
 * They all carry the set's rarest term t, so only t's carriers need counting.
 * For each t there is a bit set over its carriers for each of the commonest
 * terms, and a count is that of the intersection of a few of them: a term is no
 * condition when a rarer one implies it. The job owns the memory. */
#ifndef MODWALK_SIMILARITY_PANDEY_INDEX_H
#define MODWALK_SIMILARITY_PANDEY_INDEX_H

#include "terms/term_index.h"

/* Terms before this one have a bit set for every commoner term, and later ones
 * for the head terms only. */
enum { COMMON_TERMS = 2048, QUAD = 4 };

typedef struct {
  const TermIndex *index;
  /* By term: those that all its carriers have. The tail lists only commoner
   * ones, from the rarest on, and may stop short. */
  Head *implied;
  Sets implied_tail;
  size_t *offset; /* by term: where its bit sets begin */
  uint64_t *bits;
  /* The first tail terms also have a bit set over all profiles. */
  int end_of_dense;
  size_t dense_words;
  uint64_t *dense;
} Census;

/* `index` must outlive the census. */
Census *census_new(Job *job, const TermIndex *index);

/* Term t has a bit set for each term before this one. */
INLINE int census_reach(int t) {
  return t < COMMON_TERMS ? t : HEAD_TERMS;
}

/* The words in each of term t's bit sets. Long sets are whole quads of words,
 * and as they all come before the short ones, they are aligned too. */
INLINE size_t census_words(const Census *census, int t) {
  const size_t n = ((size_t)set_size(&census->index->carriers, t) + 63) / 64;
  return n < QUAD - 1 ? n : (n + QUAD - 1) / QUAD * QUAD;
}

/* Whether a profile has the tail term t. */
INLINE bool census_carries(const Census *census, int profile, int t) {
  if (t < census->end_of_dense) {
    const uint64_t *const set =
        census->dense + (size_t)(t - HEAD_TERMS) * census->dense_words;
    return set[(unsigned)profile / 64] >> ((unsigned)profile % 64) & 1;
  }
  const Sets *const tail = &census->index->tail;
  return sorted_holds(set_items(tail, profile), set_size(tail, profile), t);
}

#endif
