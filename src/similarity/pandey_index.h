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
  const TermIndex *terms;
  /* By term: those that all its carriers have. The list has only commoner
   * ones, from the rarest on, and may stop short. */
  Head *implied;
  Sets implied_rare;
  size_t *offset; /* by term: where its bit sets begin */
  uint64_t *bits;
  /* The first rare terms also have a bit set over all profiles. */
  int end_of_dense;
  size_t dense_words;
  uint64_t *dense;
} PandeyIndex;

/* `terms` must outlive the result. */
PandeyIndex *pandey_index_new(Job *job, const TermIndex *terms);

/* Term t has a bit set for each term before this one. */
INLINE int bitsets_of_term(int t) {
  return t < COMMON_TERMS ? t : HEAD_TERMS;
}

/* The words in each of term t's bit sets. Long sets are whole quads of words,
 * and as they all come before the short ones, they are aligned too. */
INLINE size_t bitset_words(const PandeyIndex *index, int t) {
  const size_t n = ((size_t)set_size(&index->terms->carriers, t) + 63) / 64;
  return n < QUAD - 1 ? n : (n + QUAD - 1) / QUAD * QUAD;
}

/* Whether a profile has the rare term t. */
INLINE bool carries_rare_term(const PandeyIndex *index, int profile, int t) {
  if (t < index->end_of_dense) {
    const uint64_t *const set =
        index->dense + (size_t)(t - HEAD_TERMS) * index->dense_words;
    return set[(unsigned)profile / 64] >> ((unsigned)profile % 64) & 1;
  }
  const Sets *const rare = &index->terms->rare;
  return sorted_holds(set_items(rare, profile), set_size(rare, profile), t);
}

#endif
