/* The evidence that a protein has a term, as a row of features. A Describer is
 * one thread's scratch space, owned by the job. */
#ifndef MODWALK_PREDICT_FEATURES_H
#define MODWALK_PREDICT_FEATURES_H

#include "base/top_k.h"
#include "predict/boost.h"
#include "predict/statistics.h"

enum { MOST_SCORED = MOST_CANDIDATES + OWN_CANDIDATES };

/* A row starts with what is known of the term, and with what only the network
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
static inline float lift(float part, float frequency) {
  const float bounded = part < 0 ? 0 : part < 1 ? part : 1;
  const float p = (1 - SHRINKAGE) * bounded + SHRINKAGE * frequency;
  return logf(p * (1 - frequency) / ((1 - p) * frequency));
}

typedef struct {
  const Evidence *evidence;
  const Statistics *statistics;
  int protein;
  Votes *votes; /* by source */
  SparseSums support;
  SparseSums by_protein;
  float *partner_votes;
  float partner_total;
  float partner_depth;
  Scored *candidates; /* each after its ancestors */
  int n_candidates;
} Describer;

Describer *describer_new(Job *job, const Evidence *evidence);

/* Gathers the votes for a protein, and lists its candidates. */
void describe_protein(Describer *self, const Statistics *statistics,
                      int protein);

/* Writes the features of that protein with any term. */
void describe_term(const Describer *self, int t, float *x);

/* Copies the candidates, and returns how many they are. */
int list_candidates(const Describer *self, int *terms);

/* The log odds that it has each of `terms`. `features` is scratch. */
void network_odds(const Describer *self, const Booster *booster,
                  const int *terms, int n, float *features, float *odds);

#endif
