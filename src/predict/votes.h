/* The votes of a protein's nearest proteins for their terms, in one source of
 * evidence, weighted by each measure of closeness. A protein's own terms cast
 * none. A Votes is one thread's scratch space, owned by the job. */
#ifndef MODWALK_PREDICT_VOTES_H
#define MODWALK_PREDICT_VOTES_H

#include "predict/nearest.h"

typedef struct {
  Sets nearest;                               /* of each protein */
  const float *closeness[CLOSENESS_MEASURES]; /* beside nearest.item */
} Source;

/* Terms are numbered so that ancestors come first. */
typedef struct {
  Sets terms;         /* of each protein */
  Sets ancestors;     /* of each term, perhaps with itself */
  const int *visible; /* by protein: whether its terms may be used */
} Labels;

typedef struct {
  Closeness by_closeness;
  float closest; /* the overlap of its closest carrier */
  float ridge;
} TermVotes;

typedef struct {
  int n;
  int voter[MOST_NEAREST];
  TermVotes vote[MOST_NEAREST];
  TermVotes total;
  TermVotes *term; /* their sums, for the terms that were counted */
  int *place;      /* by term: where among those, from 1; 0 between uses */
  int *hits;
  uint8_t *ridge_place; /* by protein: its place in the regression, likewise */
} Votes;

void votes_init(Job *job, const Labels *labels, Votes *votes);

/* Replaces the voters with those for `protein`. */
void cast_votes(Votes *votes, const Source *source, const Labels *labels,
                int protein);

/* Sums their votes for `n` distinct terms, and zeroes the rest of a block. */
void count_votes(const Votes *votes, const Labels *labels, const int *terms,
                 int n);

#endif
