/* The evidence that a protein has a term, as features. A Describer is one
 * thread's scratch space, owned by the job. */
#ifndef MODWALK_PREDICT_FEATURES_H
#define MODWALK_PREDICT_FEATURES_H

#include "predict/columns.h"
#include "predict/statistics.h"

/* They start with what is known of the term, and with what only the network
 * has. A lift is an estimate of the log odds, less that of the frequency. */
typedef enum {
  FEATURE_FREQUENCY, /* as log odds */
  FEATURE_PARTNER_LIFT,
  FEATURE_DEGREE,
  FEATURE_DEGREE_GAP, /* to the term's carriers, squared */
  FEATURE_PARTNER_VOTES,
  FEATURE_PARTNER_DEPTH, /* how many terms the direct partners have */
  FEATURE_TERM_DEGREE,
  FEATURE_SHARES, /* of each kind of vote */
  NETWORK_FEATURES = FEATURE_SHARES + CLOSENESS_MEASURES
} NetworkFeature;

/* Then come these, for each source in turn. */
typedef enum {
  SOURCE_RIDGE, /* log odds for the network, and else a lift */
  SOURCE_DIFFUSION_LIFT,
  SOURCE_OVERLAP_LIFT,
  SOURCE_DIRECT_LIFT,
  SOURCE_CLOSEST_CARRIER,
  SOURCE_COHESION,
  SOURCE_RELIABILITY,
  SOURCE_FEATURES
} SourceFeature;

/* The first features of either kind are those that a linear model can use. */
enum { NETWORK_ESTIMATES = 7, SOURCE_ESTIMATES = 4 };

static inline int first_feature(int source) {
  return NETWORK_FEATURES + source * SOURCE_FEATURES;
}

/* A share is drawn a little towards the term's frequency, so that no vote at
 * all is not certainty. */
INLINE float lift(float part, float frequency) {
  const float bounded = column_share(part);
  const float p = (1 - SHRINKAGE) * bounded + SHRINKAGE * frequency;
  return column_log(p * (1 - frequency) / ((1 - p) * frequency));
}

typedef struct {
  const Evidence *evidence;
  const Statistics *statistics;
  int protein;
  Votes *votes; /* by source */
  PartnerVotes partners;
  Tally support; /* the shares of all kinds of votes, summed */
  float partner_depth;
  int candidates[MOST_CANDIDATES]; /* ascending */
  int n_candidates;
  Column *features;
} Describer;

Describer *describer_new(Job *job, const Evidence *evidence);

/* Gathers the votes for a protein, and lists its candidates. */
void describe_protein(Describer *self, const Statistics *statistics,
                      int protein);

/* Sets the `features` of that protein with any `n` distinct terms, for the
 * block of them that starts at `first`. The blocks must be taken in order. */
void describe_block(const Describer *self, const int *terms, int n, int first);

#endif
