#include "predict/statistics.h"

#include <math.h>

/* Votes by overlap alone. Returns the voters' total. */
static float cast_plain_votes(const Source *source, const Labels *labels,
                              int protein, SparseSums *votes) {
  const int first = source->nearest.start[protein];
  float total = 0;
  for (int k = 0; k < set_size(&source->nearest, protein) && k < VOTERS; k++) {
    const int voter = source->nearest.item[first + k];
    const float vote = source->closeness[CLOSENESS_OVERLAP][first + k];
    if (labels->visible[voter]) {
      const int *const terms = set_items(&labels->terms, voter);
      for (int i = set_size(&labels->terms, voter) - 1; i >= 0; i--) {
        sparse_sums_add(votes, terms[i], vote);
      }
      total += vote;
    }
  }
  return total;
}

/* Returns the mean by which a protein's terms get more votes than their
 * frequency would give them. `carriers` is scratch. */
static float measure_behaviour(const Job *job, const Source *source,
                               const Labels *labels, const float *frequency,
                               TermBehaviour *behaviour, float *carriers,
                               SparseSums *votes) {
  const Sets *const terms = &labels->terms;
  double excess = 0;
  double pairs = 1;
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    const float total =
        labels->visible[p] ? cast_plain_votes(source, labels, p, votes) : 0;
    for (int i = terms->start[p]; i < terms->start[p + 1] && total > 0; i++) {
      const int t = terms->item[i];
      const float share = (float)votes->sum[t] / total;
      behaviour[t].cohesion += share;
      carriers[t]++;
      excess += share - frequency[t];
      pairs++;
    }
    for (int k = 0; k < votes->n; k++) {
      const float share = (float)votes->sum[votes->places[k]] / total;
      behaviour[votes->places[k]].reliability += share * share;
    }
    sparse_sums_clear(votes);
  }
  /* Rare terms must not take the ratios to extremes. */
  for (int t = 0; t < labels->ancestors.n; t++) {
    const TermBehaviour sums = behaviour[t];
    behaviour[t] =
        (TermBehaviour){(sums.cohesion + COHESION_PRIOR) / (carriers[t] + 1),
                        (sums.cohesion + RELIABILITY_PRIOR) /
                            (sums.reliability + RELIABILITY_PRIOR)};
    carriers[t] = 0;
  }
  return (float)fmax(excess / pairs, 1e-6);
}

/* Sets the frequencies and degrees, and each term's `rarity`. */
static void count_carriers(const Evidence *evidence, const Labels *labels,
                           const Statistics *found, float *rarity) {
  const Sets *const terms = &labels->terms;
  float n_counted = 0;
  float all_degrees = 0;
  for (int p = 0; p < terms->n; p++) {
    if (labels->visible[p]) {
      const float degree = log_degree(evidence, p);
      n_counted++;
      all_degrees += degree;
      for (int i = terms->start[p]; i < terms->start[p + 1]; i++) {
        found->frequency[terms->item[i]]++;
        found->degree[terms->item[i]] += degree;
      }
    }
  }
  for (int t = 0; t < labels->ancestors.n; t++) {
    const float carriers = found->frequency[t];
    rarity[t] = 1 / (carriers + 1);
    found->degree[t] =
        (found->degree[t] + all_degrees / (n_counted + 1)) * rarity[t];
    found->frequency[t] = (carriers + 0.5F) / (n_counted + 1);
  }
}

Statistics count_statistics(Job *job, const Evidence *evidence,
                            const int *counted) {
  const Labels labels = {evidence->labels.terms, evidence->labels.ancestors,
                         counted};
  const size_t n_terms = (size_t)labels.ancestors.n;
  Statistics found = {
      .frequency = NEW(job, float, n_terms),
      .degree = NEW(job, float, n_terms),
      .behaviour = NEW(job, TermBehaviour, n_terms * evidence->n_sources),
      .worth = NEW(job, float, evidence->n_sources)};
  float *const rarity = NEW(job, float, n_terms);
  float *const carriers = NEW(job, float, n_terms);
  SparseSums by_term = sparse_sums_new(job, labels.ancestors.n);
  if (job_stopped(job)) {
    return found;
  }
  count_carriers(evidence, &labels, &found, rarity);
  float best = 0;
  for (int s = 0; s < evidence->n_sources; s++) {
    found.worth[s] =
        measure_behaviour(job, &evidence->sources[s], &labels, found.frequency,
                          found.behaviour + n_terms * s, carriers, &by_term);
    best = fmaxf(best, found.worth[s]);
  }
  for (int s = 0; s < evidence->n_sources; s++) {
    found.worth[s] /= best;
  }
  found.partner_weight =
      partner_weights(job, &evidence->ties, &labels, rarity, &by_term);
  return found;
}
