/* An index of proteins' terms, for finding what two proteins share.
 *
 * Proteins with the same terms share a profile. Terms are renumbered from the
 * commonest to the rarest. The first 512, which most pairs have some of, are a
 * profile's head: a bit set in one cache line. The rest are its rare terms, a
 * list. The job owns the memory. */
#ifndef MODWALK_TERMS_TERM_INDEX_H
#define MODWALK_TERMS_TERM_INDEX_H

#include "base/sets.h"
#include "base/vector.h"

enum { HEAD_WORDS = 8, HEAD_TERMS = 64 * HEAD_WORDS };

typedef struct {
  uint64_t word[HEAD_WORDS];
} Head;

typedef struct {
  int n_proteins;
  int n_profiles;
  int *profile;  /* of each protein */
  Sets carriers; /* of each term that has any: a profile for each protein */
  Head *head;    /* of each profile */
  Sets rare;     /* of each profile, ascending */
  int most_rare;
} TermIndex;

TermIndex term_index(Job *job, const Sets *terms, int n_terms);

INLINE Head head_and(const Head *x, const Head *y) {
  Head both;
  for (int w = 0; w < HEAD_WORDS; w++) {
    both.word[w] = x->word[w] & y->word[w];
  }
  return both;
}

INLINE void head_remove(Head *restrict x, const Head *restrict y) {
  for (int w = 0; w < HEAD_WORDS; w++) {
    x->word[w] &= ~y->word[w];
  }
}

INLINE bool head_equal(const Head *x, const Head *y) {
  uint64_t differ = 0;
  for (int w = 0; w < HEAD_WORDS; w++) {
    differ |= x->word[w] ^ y->word[w];
  }
  return differ == 0;
}

/* The rarest term of a head, or -1. */
INLINE int head_rarest(const Head *x) {
  for (int w = HEAD_WORDS - 1; w >= 0; w--) {
    if (x->word[w]) {
      return 64 * w + 63 - __builtin_clzll(x->word[w]);
    }
  }
  return -1;
}

#endif
