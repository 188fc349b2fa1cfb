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
                    .rarity = NEW(job, float, n_terms),
                    .mean = tally_new(job, n_terms),
                    .votes = NEW(job, float, labels->terms.n),
                    .voters = sparse_sums_new(job, labels->terms.n)};
}

/* The share of the annotated proteins that have a term. */
static float frequency_of(const OwnTerms *self, int t) {
  return (float)set_size(self->carriers, t) / (self->n_visible + 1);
}

static void add_term(OwnTerms *self, int t) {
  if (!self->has[t]) {
    self->has[t] = true;
    self->rarity[t] = 1 / frequency_of(self, t);
    self->terms[self->n_terms++] = t;
  }
}

void own_terms_set(OwnTerms *self, const int *terms, int n) {
  const Sets *const ancestors = &self->labels->ancestors;
  while (self->n_terms > 0) {
    const int t = self->terms[--self->n_terms];
    self->has[t] = self->general[t] = false;
    self->rarity[t] = 0;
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
static void choose_voters(OwnTerms *self, int protein, int own, float weight) {
  const int *const carriers = set_items(self->carriers, own);
  const int n = set_size(self->carriers, own);
  const int step = n / CARRIER_VOTERS + 1;
  float total = CARRIER_PRIOR;
  for (int k = protein % step; k < n; k += step) {
    total += (float)(carriers[k] != protein);
  }
  for (int k = protein % step; k < n; k += step) {
    if (carriers[k] != protein) {
      sparse_sums_add(&self->voters, carriers[k], weight / total);
    }
  }
}

/* The network's candidates, and then the best of the other terms. */
static int list_candidates(const OwnTerms *self, const Describer *describer,
                           int *candidates) {
  const int n = describer->n_candidates;
  float *const votes = self->mean.votes;
  /* Negative votes keep a term from being listed again. */
  for (int c = 0; c < n; c++) {
    candidates[c] = describer->candidates[c];
    votes[candidates[c]] *= -1;
  }
  const int n_new = tally_best(&self->mean, describer->support.n_terms,
                               OWN_CANDIDATES, candidates + n);
  for (int c = 0; c < n; c++) {
    votes[candidates[c]] *= -1;
  }
  return n + n_new;
}

/* The squared information content of a most specific term, and else 0. */
static float weight_of(const OwnTerms *self, int t) {
  const float content = logf(frequency_of(self, t));
  return self->general[t] ? 0 : content * content;
}

/* About how many terms that it lacks the votes promise, as a logarithm. A term
 * that all vote for has `full` votes. */
static float lacked_votes(const OwnTerms *self, const Tally *tally,
                          double full) {
  double sum = tally->total;
  for (int k = 0; k < self->n_terms; k++) {
    sum -= self->terms[k] < tally->n_terms ? tally->votes[self->terms[k]] : 0;
  }
  return (float)log1p(fmax(sum, 0) / full);
}

int own_terms_vote(OwnTerms *self, const Describer *describer,
                   int *candidates) {
  float total = 1e-9F;
  for (int k = 0; k < self->n_terms; k++) {
    total += weight_of(self, self->terms[k]);
  }
  for (int k = 0; k < self->n_terms; k++) {
    const float weight = weight_of(self, self->terms[k]);
    if (weight > 0) {
      choose_voters(self, describer->protein, self->terms[k], weight / total);
    }
  }
  tally_clear(&self->mean);
  for (int k = 0; k < self->voters.n; k++) {
    self->votes[k] = (float)self->voters.sum[self->voters.places[k]];
  }
  tally_add(&self->mean, &self->labels->terms, self->voters.places, self->votes,
            (int)self->voters.n);
  sparse_sums_clear(&self->voters);
  self->rivals = lacked_votes(self, &self->mean, 1);
  self->network_rivals =
      lacked_votes(self, &describer->support, CLOSENESS_MEASURES);
  return list_candidates(self, describer, candidates);
}

VECTORISED void describe_own(const OwnTerms *self, const Describer *describer,
                             const int *terms, int n, Column *restrict x) {
  const Sets *const ancestors = &self->labels->ancestors;
  Column f;
  for (int i = 0; i < BLOCK; i++) {
    const int t = terms[i < n ? i : 0];
    float rarest = 1;
    bool refines = false;
    for (int k = ancestors->start[t]; k < ancestors->start[t + 1]; k++) {
      const int above = ancestors->item[k];
      rarest = self->rarity[above] > rarest ? self->rarity[above] : rarest;
      refines |= self->has[above] & !self->general[above];
    }
    f[i] = describer->statistics->frequency[t];
    x[OWN_REFINES][i] = refines;
    x[OWN_MEAN_LIFT][i] = self->mean.votes[t];
    x[OWN_ANCESTOR_LIFT][i] = f[i] * rarest;
  }
  const float count = logf((float)self->n_terms + 1);
  for (int i = 0; i < BLOCK; i++) {
    x[OWN_FREQUENCY][i] = column_log(f[i] / (1 - f[i]));
    x[OWN_MEAN_LIFT][i] = lift(x[OWN_MEAN_LIFT][i], f[i]);
    x[OWN_ANCESTOR_LIFT][i] = lift(x[OWN_ANCESTOR_LIFT][i], f[i]);
    x[OWN_COUNT][i] = count;
    x[OWN_RIVALS][i] = self->rivals;
    x[OWN_NETWORK_RIVALS][i] = self->network_rivals;
  }
}
