#include "predict/features.h"

#include <math.h>

Describer *describer_new(Job *job, const Evidence *evidence) {
  const Labels *const labels = &evidence->labels;
  const Describer parts = {.evidence = evidence,
                           .votes = NEW(job, Votes, evidence->n_sources),
                           .support = sparse_sums_new(job, labels->ancestors.n),
                           .by_protein = sparse_sums_new(job, labels->terms.n),
                           .candidates = NEW(job, Scored, labels->ancestors.n),
                           .partner_votes =
                               NEW(job, float, labels->ancestors.n)};
  for (int s = 0; s < evidence->n_sources && parts.votes; s++) {
    parts.votes[s] = votes_new(job, labels);
  }
  Describer *const self = NEW(job, Describer, 1);
  if (self) {
    *self = parts;
  }
  return self;
}

/* The mean logarithm of the direct partners' numbers of terms. */
static float partner_depth(const Evidence *evidence, int protein) {
  const Source *const network = &evidence->sources[0];
  const Labels *const labels = &evidence->labels;
  float sum = 0;
  float n = 0.5F;
  for (int k = network->nearest.start[protein];
       k < network->nearest.start[protein + 1]; k++) {
    const int q = network->nearest.item[k];
    if (network->closeness[CLOSENESS_DIRECT][k] > 0) {
      sum +=
          labels->visible[q] ? log1pf((float)set_size(&labels->terms, q)) : 0;
      n++;
    }
  }
  return sum / n;
}

void describe_protein(Describer *self, const Statistics *statistics,
                      int protein) {
  const Evidence *const evidence = self->evidence;
  self->statistics = statistics;
  self->protein = protein;
  self->partner_depth = partner_depth(evidence, protein);
  self->partner_total = partner_votes(
      &evidence->ties, statistics->partner_weight, &evidence->labels, protein,
      &self->by_protein, self->partner_votes);
  sparse_sums_clear(&self->support);
  for (int s = 0; s < evidence->n_sources; s++) {
    Votes *const votes = &self->votes[s];
    cast_votes(votes, &evidence->sources[s], &evidence->labels, protein);
    float per_vote[CLOSENESS_MEASURES];
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      per_vote[m] =
          statistics->worth[s] / (votes->total.by_closeness.by[m] + 1e-30F);
    }
    for (int k = 0; k < votes->n_voted; k++) {
      const Closeness *const own = &votes->term[votes->voted[k]].by_closeness;
      float support = 1e-20F;
      for (int m = 0; m < CLOSENESS_MEASURES; m++) {
        support += own->by[m] * per_vote[m];
      }
      sparse_sums_add(&self->support, votes->voted[k], support);
    }
  }
  /* An ancestor has at least its descendants' votes, and wins a tie. */
  for (int k = 0; k < self->support.n; k++) {
    const int t = self->support.places[k];
    self->candidates[k] = (Scored){self->support.sum[t], t};
  }
  self->n_candidates =
      sort_best(self->candidates, (int)self->support.n, MOST_CANDIDATES);
}

/* The lift of the votes of a measure, beside the frequency's `prior` vote. */
static float vote_lift(const Votes *votes, int t, int measure, float frequency,
                       float prior) {
  return lift((votes->term[t].by_closeness.by[measure] + prior * frequency) /
                  (votes->total.by_closeness.by[measure] + prior),
              frequency);
}

static void describe_source(const Votes *votes, TermBehaviour behaviour, int t,
                            float f, float *x) {
  const TermVotes *const own = &votes->term[t];
  x[SOURCE_RIDGE] = lift(own->ridge + (1 - votes->total.ridge) * f, f);
  x[SOURCE_DIFFUSION_LIFT] = vote_lift(votes, t, CLOSENESS_DIFFUSION, f, 1e-9F);
  x[SOURCE_OVERLAP_LIFT] = vote_lift(votes, t, CLOSENESS_OVERLAP, f, PRIOR);
  x[SOURCE_DIRECT_LIFT] = vote_lift(votes, t, CLOSENESS_SPECIFIC, f, PRIOR);
  x[SOURCE_CLOSEST_CARRIER] = own->closest;
  x[SOURCE_COHESION] = behaviour.cohesion;
  x[SOURCE_RELIABILITY] = behaviour.reliability;
}

void describe_term(const Describer *self, int t, float *x) {
  const Evidence *const evidence = self->evidence;
  const Statistics *const statistics = self->statistics;
  const Votes *const network = &self->votes[0];
  const float f = statistics->frequency[t];
  const float degree = log_degree(evidence, self->protein);
  const float gap = degree - statistics->degree[t];
  x[FEATURE_FREQUENCY] = logf(f / (1 - f));
  x[FEATURE_PARTNER_LIFT] = lift(
      (self->partner_votes[t] + 1e-9F * f) / (self->partner_total + 1e-9F), f);
  x[FEATURE_DEGREE] = degree;
  x[FEATURE_DEGREE_GAP] = gap * gap / 4;
  x[FEATURE_TERM_DEGREE] = statistics->degree[t];
  x[FEATURE_PARTNER_VOTES] = logf(self->partner_votes[t] / f + FEW_VOTES);
  x[FEATURE_PARTNER_DEPTH] = self->partner_depth;
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    x[FEATURE_SHARES + m] = vote_share(network, t, m);
  }
  const size_t n_terms = (size_t)evidence->labels.ancestors.n;
  for (int s = 0; s < evidence->n_sources; s++) {
    describe_source(&self->votes[s], statistics->behaviour[n_terms * s + t], t,
                    f, x + first_feature(s));
  }
  x[first_feature(0) + SOURCE_RIDGE] += x[FEATURE_FREQUENCY];
}

int list_candidates(const Describer *self, int *terms) {
  for (int c = 0; c < self->n_candidates; c++) {
    terms[c] = self->candidates[c].item;
  }
  return self->n_candidates;
}

void network_odds(const Describer *self, const Booster *booster,
                  const int *terms, int n, float *features, float *odds) {
  const size_t width = (size_t)first_feature(self->evidence->n_sources);
  for (int k = 0; k < n; k++) {
    describe_term(self, terms[k], features + k * width);
  }
  boost_predict(booster, features, n, odds);
}
