/* The evidence that a protein has a term: the votes of its nearest proteins,
 * weighted by each measure of closeness, and what is known of the term. Terms
 * are numbered so that ancestors come first. The job owns the memory. */
#ifndef MODWALK_PREDICT_VOTES_H
#define MODWALK_PREDICT_VOTES_H

#include "base/top_k.h"
#include "predict/nearest.h"

/* A protein's candidates are its best supported terms. Those include their own
 * ancestors. */
enum { MOST_CANDIDATES = 400 };

/* The nearest proteins that enter the ridge regression. */
enum { RIDGE_VOTERS = 64 };

/* First come estimates of the log odds, then the term's share of each kind of
 * vote. */
typedef enum {
  EVIDENCE_BY_RIDGE,
  EVIDENCE_BY_FREQUENCY,
  EVIDENCE_BY_OVERLAP,
  EVIDENCE_BY_DIFFUSION,
  EVIDENCE_BY_PARTNERS,
  EVIDENCE_SHARES,
  EVIDENCE_LIFT = EVIDENCE_SHARES + CLOSENESS_MEASURES, /* over its frequency */
  EVIDENCE_OVERLAP_VOTES,
  EVIDENCE_DIRECT_VOTES,
  EVIDENCE_CLOSEST_CARRIER,
  EVIDENCE_ANCESTORS,   /* its support over that of the least supported one */
  EVIDENCE_COHESION,    /* the vote that its carriers get for it */
  EVIDENCE_RELIABILITY, /* how well votes for it come true */
  EVIDENCE_OVERLAP_TOTAL,
  EVIDENCE_DIRECT_TOTAL,
  EVIDENCE_DEGREE,
  EVIDENCE_FEATURES
} EvidenceFeature;

typedef struct {
  Sets nearest; /* of each protein, closest first */
  const float *closeness[CLOSENESS_MEASURES]; /* beside nearest.item */
  const int *degree;
  Sets terms;     /* of each protein */
  Sets ancestors; /* of each term, perhaps with itself */
} VoteInput;

typedef struct {
  float frequency, cohesion, reliability;
  bool used;
} TermStat;

/* What can be known when only the `visible` proteins' terms are. */
typedef struct {
  const VoteInput *input;
  const bool *visible;
  TermStat *term;
} TermStats;

/* One thread's scratch space, which also holds the last result. */
typedef struct {
  int n;
  int term[MOST_CANDIDATES];
  float features[MOST_CANDIDATES][EVIDENCE_FEATURES];
  Scored kept[MOST_CANDIDATES];
  Closeness *votes; /* by term; zero between uses, like the next three */
  float *closest;
  float *support;
  float *ridge;
  int *voted;
  int *ridge_place; /* by protein: its place in the regression plus one, or 0 */
  double kernel[RIDGE_VOTERS * RIDGE_VOTERS];
} VoteScratch;

VoteScratch *vote_scratch_new(Job *job, const VoteInput *input);

TermStats term_stats(Job *job, const VoteInput *input, const bool *visible,
                     VoteScratch *scratch);

/* Lists a protein's candidates, each after its ancestors. Its own terms cast no
 * vote. */
void list_candidates(const TermStats *stats, int protein, VoteScratch *scratch);

#endif
