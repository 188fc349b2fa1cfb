#include "predict/features.h"

#include <math.h>

Describer *describer_new(Job *job, const Evidence *evidence) {
  const Labels *const labels = &evidence->labels;
  const Describer parts = {
      .evidence = evidence,
      .votes = NEW(job, Votes, evidence->n_sources),
      .partners = partner_votes_new(job, labels),
      .support = tally_new(job, labels->ancestors.n),
      .features = NEW(job, Column, first_feature(evidence->n_sources))};
  for (int s = 0; s < evidence->n_sources && parts.votes; s++) {
    votes_init(job, labels, &parts.votes[s]);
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

/* Each voter of source s supports its terms with its shares of the votes. */
static void add_support(Describer *self, int s) {
  const Votes *const votes = &self->votes[s];
  float per_vote[CLOSENESS_MEASURES];
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    per_vote[m] =
        self->statistics->worth[s] / (votes->total.by_closeness.by[m] + 1e-30F);
  }
  float support[MOST_NEAREST];
  for (int k = 0; k < votes->n; k++) {
    support[k] = 1e-20F;
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      support[k] += votes->vote[k].by_closeness.by[m] * per_vote[m];
    }
  }
  tally_add(&self->support, &self->evidence->labels.terms, votes->voter,
            support, votes->n);
}

void describe_protein(Describer *self, const Statistics *statistics,
                      int protein) {
  const Evidence *const evidence = self->evidence;
  self->statistics = statistics;
  self->protein = protein;
  self->partner_depth = partner_depth(evidence, protein);
  cast_partner_votes(&self->partners, &evidence->ties,
                     statistics->partner_weight, &evidence->labels, protein);
  tally_clear(&self->support);
  for (int s = 0; s < evidence->n_sources; s++) {
    cast_votes(&self->votes[s], &evidence->sources[s], &evidence->labels,
               protein);
    add_support(self, s);
  }
  /* An ancestor has at least its descendants' votes, and wins a tie. */
  self->n_candidates = tally_best(&self->support, self->support.n_terms,
                                  MOST_CANDIDATES, self->candidates);
}

/* Turns the votes of a measure into their lift, beside the frequency's `prior`
 * vote. */
INLINE void lift_votes(float *restrict votes, float total,
                       const float *restrict frequency, float prior) {
  for (int i = 0; i < BLOCK; i++) {
    votes[i] =
        lift((votes[i] + prior * frequency[i]) / (total + prior), frequency[i]);
  }
}

INLINE void describe_source(const Votes *votes, const TermBehaviour *behaviour,
                            int first, const int *terms,
                            const float *restrict f, Column *restrict x) {
  for (int i = 0; i < BLOCK; i++) {
    const TermVotes *const own = &votes->term[first + i];
    x[SOURCE_RIDGE][i] = own->ridge;
    x[SOURCE_DIFFUSION_LIFT][i] = own->by_closeness.by[CLOSENESS_DIFFUSION];
    x[SOURCE_OVERLAP_LIFT][i] = own->by_closeness.by[CLOSENESS_OVERLAP];
    x[SOURCE_DIRECT_LIFT][i] = own->by_closeness.by[CLOSENESS_SPECIFIC];
    x[SOURCE_CLOSEST_CARRIER][i] = own->closest;
    x[SOURCE_COHESION][i] = behaviour[terms[i]].cohesion;
    x[SOURCE_RELIABILITY][i] = behaviour[terms[i]].reliability;
  }
  const float unexplained = 1 - votes->total.ridge;
  for (int i = 0; i < BLOCK; i++) {
    x[SOURCE_RIDGE][i] = lift(x[SOURCE_RIDGE][i] + unexplained * f[i], f[i]);
  }
  const float *const total = votes->total.by_closeness.by;
  lift_votes(x[SOURCE_DIFFUSION_LIFT], total[CLOSENESS_DIFFUSION], f, 1e-9F);
  lift_votes(x[SOURCE_OVERLAP_LIFT], total[CLOSENESS_OVERLAP], f, PRIOR);
  lift_votes(x[SOURCE_DIRECT_LIFT], total[CLOSENESS_SPECIFIC], f, PRIOR);
}

INLINE void describe_network(const Describer *self, int first, const int *terms,
                             const float *restrict f, Column *restrict x) {
  const Votes *const network = &self->votes[0];
  for (int i = 0; i < BLOCK; i++) {
    const int t = terms[i];
    x[FEATURE_PARTNER_LIFT][i] =
        self->partners.tally.votes[t] + self->partners.rest * f[i];
    x[FEATURE_TERM_DEGREE][i] = self->statistics->degree[t];
#pragma GCC unroll 8
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      x[FEATURE_SHARES + m][i] = network->term[first + i].by_closeness.by[m];
    }
  }
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    const float total = network->total.by_closeness.by[m] + 1e-30F;
    for (int i = 0; i < BLOCK; i++) {
      x[FEATURE_SHARES + m][i] /= total;
    }
  }
  const float degree = log_degree(self->evidence, self->protein);
  const float depth = self->partner_depth;
  for (int i = 0; i < BLOCK; i++) {
    const float gap = degree - x[FEATURE_TERM_DEGREE][i];
    x[FEATURE_FREQUENCY][i] = column_log(f[i] / (1 - f[i]));
    x[FEATURE_DEGREE][i] = degree;
    x[FEATURE_DEGREE_GAP][i] = gap * gap / 4;
    x[FEATURE_PARTNER_VOTES][i] =
        column_log(x[FEATURE_PARTNER_LIFT][i] / f[i] + FEW_VOTES);
    x[FEATURE_PARTNER_DEPTH][i] = depth;
    x[NETWORK_FEATURES + SOURCE_RIDGE][i] += x[FEATURE_FREQUENCY][i];
  }
  lift_votes(x[FEATURE_PARTNER_LIFT], self->partners.total, f, 1e-9F);
}

VECTORISED void describe_block(const Describer *self, const int *terms, int n,
                               int first) {
  const Evidence *const evidence = self->evidence;
  const Statistics *const statistics = self->statistics;
  const size_t n_terms = (size_t)evidence->labels.ancestors.n;
  int block[BLOCK] = {0};
  memcpy(block, terms + first, sizeof(int) * (size_t)block_size(first, n));
  Column frequency;
  for (int i = 0; i < BLOCK; i++) {
    frequency[i] = statistics->frequency[block[i]];
  }
  for (int s = 0; s < evidence->n_sources; s++) {
    if (first == 0) {
      count_votes(&self->votes[s], &evidence->labels, terms, n);
    }
    describe_source(&self->votes[s], statistics->behaviour + n_terms * s, first,
                    block, frequency, self->features + first_feature(s));
  }
  describe_network(self, first, block, frequency, self->features);
}
