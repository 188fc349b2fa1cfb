#include "predict/own_terms.h"

#include <math.h>

OwnTerms own_terms_new(Job *job, const Labels *labels, const Sets *carriers) {
  const int n_terms = labels->ancestors.n;
  float n_visible = 0;
  for (int p = 0; p < labels->terms.n; p++) {
    n_visible += (float)labels->visible[p];
  }
  return (OwnTerms){.labels = labels,
                    .carriers = carriers,
                    .n_visible = n_visible,
                    .terms = NEW(job, int, n_terms),
                    .has = NEW(job, bool, n_terms),
                    .general = NEW(job, bool, n_terms),
                    .mean = sparse_sums_new(job, n_terms),
                    .by_term = sparse_sums_new(job, n_terms),
                    .ranked = NEW(job, Scored, n_terms + 1)};
}

static void add_term(OwnTerms *self, int t) {
  if (!self->has[t]) {
    self->has[t] = true;
    self->terms[self->n_terms++] = t;
  }
}

void own_terms_set(OwnTerms *self, const int *terms, int n) {
  const Sets *const ancestors = &self->labels->ancestors;
  while (self->n_terms > 0) {
    const int t = self->terms[--self->n_terms];
    self->has[t] = self->general[t] = false;
  }
  for (int k = 0; k < n; k++) {
    const int t = terms[k];
    add_term(self, t);
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      add_term(self, ancestors->item[i]);
      self->general[ancestors->item[i]] |= ancestors->item[i] != t;
    }
  }
}

/* Some carriers of term `own`, evenly spaced, vote with this `weight` in all.
 */
static void vote_carriers(OwnTerms *self, int protein, int own, float weight) {
  const Sets *const terms = &self->labels->terms;
  const Sets *const carriers = self->carriers;
  const int step = set_size(carriers, own) / CARRIER_VOTERS + 1;
  float total = CARRIER_PRIOR;
  for (int k = protein % step; k < set_size(carriers, own); k += step) {
    const int q = set_items(carriers, own)[k];
    if (q != protein) {
      total++;
      for (int i = terms->start[q]; i < terms->start[q + 1]; i++) {
        sparse_sums_add(&self->by_term, terms->item[i], 1);
      }
    }
  }
  for (int k = 0; k < self->by_term.n; k++) {
    const int t = self->by_term.places[k];
    const float share = (float)self->by_term.sum[t] / total;
    sparse_sums_add(&self->mean, t, weight * share + 1e-20);
  }
  sparse_sums_clear(&self->by_term);
}

static int add_candidates(OwnTerms *self, int n_scored, int *candidates,
                          int n) {
  for (int c = 0; c < n; c++) {
    sparse_sums_add(&self->by_term, candidates[c], 1);
  }
  int n_new = 0;
  for (int k = 0; k < self->mean.n; k++) {
    const int t = self->mean.places[k];
    self->ranked[n_new] = (Scored){self->mean.sum[t], t};
    n_new += t < n_scored && self->by_term.sum[t] <= 0;
  }
  sparse_sums_clear(&self->by_term);
  n_new = sort_best(self->ranked, n_new, OWN_CANDIDATES);
  for (int k = 0; k < n_new; k++) {
    candidates[n + k] = self->ranked[k].item;
  }
  return n + n_new;
}

/* The share of the annotated proteins that have a term. */
static float frequency_of(const OwnTerms *self, int t) {
  return (float)set_size(self->carriers, t) / (self->n_visible + 1);
}

/* The squared information content of a most specific term, and else 0. */
static float weight_of(const OwnTerms *self, int t) {
  const float content = logf(frequency_of(self, t));
  return self->general[t] ? 0 : content * content;
}

/* About how many terms that it lacks the votes promise, as a logarithm. A term
 * that all vote for has `full` votes. */
static float lacked_votes(const OwnTerms *self, const SparseSums *votes,
                          double full) {
  double sum = 0;
  for (int k = 0; k < votes->n; k++) {
    sum += self->has[votes->places[k]] ? 0 : votes->sum[votes->places[k]];
  }
  return (float)log1p(sum / full);
}

int own_terms_vote(OwnTerms *self, const Describer *describer,
                   int *candidates) {
  sparse_sums_clear(&self->mean);
  float total = 1e-9F;
  for (int k = 0; k < self->n_terms; k++) {
    total += weight_of(self, self->terms[k]);
  }
  for (int k = 0; k < self->n_terms; k++) {
    const float weight = weight_of(self, self->terms[k]);
    if (weight > 0) {
      vote_carriers(self, describer->protein, self->terms[k], weight / total);
    }
  }
  self->rivals = lacked_votes(self, &self->mean, 1);
  self->network_rivals =
      lacked_votes(self, &describer->support, CLOSENESS_MEASURES);
  return add_candidates(self, describer->evidence->labels.ancestors.n,
                        candidates, list_candidates(describer, candidates));
}

void describe_own(const OwnTerms *self, const Describer *describer, int t,
                  float network_odds, float *x) {
  const Sets *const ancestors = &self->labels->ancestors;
  const float f = describer->statistics->frequency[t];
  float rarest = 1;
  bool refines = false;
  for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
    const int above = ancestors->item[i];
    if (self->has[above]) {
      rarest = fminf(rarest, frequency_of(self, above));
      refines |= !self->general[above];
    }
  }
  x[OWN_REFINES] = refines;
  x[OWN_NETWORK] = network_odds;
  x[OWN_FREQUENCY] = logf(f / (1 - f));
  x[OWN_MEAN_LIFT] = lift((float)self->mean.sum[t], f);
  x[OWN_ANCESTOR_LIFT] = lift(f / rarest, f);
  x[OWN_COUNT] = logf((float)self->n_terms + 1);
  x[OWN_RIVALS] = self->rivals;
  x[OWN_NETWORK_RIVALS] = self->network_rivals;
}
