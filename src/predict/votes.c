#include "predict/votes.h"

#include "base/solve.h"

#include <math.h>
#include <string.h>

/* Enough voters to show how a term behaves. */
enum { VOTERS_FOR_STATS = 20 };

/* The vote, by overlap, that a term's frequency casts. */
static const float PRIOR = 0.2F;

/* How much of a protein's function is its own, against 1 that it shares with
 * its nearest proteins. */
static const double NOISE = 3;

VoteScratch *vote_scratch_new(Job *job, const VoteInput *input) {
  const int n_terms = input->ancestors.n;
  VoteScratch *const scratch = NEW(job, VoteScratch, 1);
  if (scratch) {
    scratch->votes = NEW(job, Closeness, n_terms);
    scratch->closest = NEW(job, float, n_terms);
    scratch->support = NEW(job, float, n_terms);
    scratch->ridge = NEW(job, float, n_terms);
    scratch->voted = NEW(job, int, n_terms + 1);
    scratch->ridge_place = NEW(job, int, input->terms.n);
  }
  return scratch;
}

typedef struct {
  Closeness total;
  float ridge_total;
  int n_voted;
} VoteTotals;

static inline void add_closeness(Closeness *restrict sum,
                                 const Closeness *restrict part) {
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    sum->by[m] += part->by[m];
  }
}

static inline Closeness closeness_at(const VoteInput *input, int place) {
  Closeness closeness;
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    closeness.by[m] = input->closeness[m][place];
  }
  return closeness;
}

/* Collects the votes of a protein's `most` nearest proteins. */
static VoteTotals cast_votes(const TermStats *stats, int protein, int most,
                             VoteScratch *scratch) {
  const Sets *const nearest = &stats->input->nearest;
  const Sets *const terms = &stats->input->terms;
  VoteTotals totals = {.n_voted = 0};
  const int first = nearest->start[protein];
  for (int k = 0; k < set_size(nearest, protein) && k < most; k++) {
    const int voter = nearest->item[first + k];
    if (!stats->visible[voter]) {
      continue;
    }
    const Closeness weight = closeness_at(stats->input, first + k);
    /* Never 0, which marks a term without votes. */
    const float overlap = fmaxf(weight.by[CLOSENESS_OVERLAP], 1e-12F);
    add_closeness(&totals.total, &weight);
    for (int i = terms->start[voter]; i < terms->start[voter + 1]; i++) {
      const int t = terms->item[i];
      const float closest = scratch->closest[t];
      scratch->voted[totals.n_voted] = t;
      totals.n_voted += closest <= 0;
      scratch->closest[t] = overlap > closest ? overlap : closest;
      add_closeness(&scratch->votes[t], &weight);
    }
  }
  return totals;
}

/* Voters that resemble each other repeat the same evidence, and plain votes
 * count it many times. Kernel ridge regression on the overlap weighs them
 * against each other. Returns the sum of their weights. */
static float ridge_votes(const TermStats *stats, int protein,
                         VoteScratch *scratch) {
  const Sets *const near = &stats->input->nearest;
  const float *const overlap = stats->input->closeness[CLOSENESS_OVERLAP];
  int voters[RIDGE_VOTERS];
  double weight[RIDGE_VOTERS];
  int n = 0;
  for (int k = near->start[protein];
       k < near->start[protein + 1] && n < RIDGE_VOTERS; k++) {
    if (stats->visible[near->item[k]]) {
      voters[n] = near->item[k];
      weight[n] = sqrtf(overlap[k]);
      scratch->ridge_place[near->item[k]] = ++n;
    }
  }
  double *const kernel = scratch->kernel;
  memset(kernel, 0, sizeof(double) * (size_t)(n * n));
  for (int i = 0; i < n; i++) {
    kernel[i * n + i] = 1 + NOISE;
    for (int k = near->start[voters[i]]; k < near->start[voters[i] + 1]; k++) {
      const int j = scratch->ridge_place[near->item[k]] - 1;
      if (j >= 0) {
        kernel[i * n + j] = kernel[j * n + i] = sqrtf(overlap[k]);
      }
    }
  }
  solve_symmetric(kernel, weight, n, NOISE);

  const Sets *const terms = &stats->input->terms;
  double total = 0;
  for (int i = 0; i < n; i++) {
    scratch->ridge_place[voters[i]] = 0;
    total += weight[i];
    for (int k = terms->start[voters[i]]; k < terms->start[voters[i] + 1];
         k++) {
      scratch->ridge[terms->item[k]] += (float)weight[i];
    }
  }
  return (float)total;
}

static void clear_votes(VoteScratch *scratch, int n_voted) {
  for (int k = 0; k < n_voted; k++) {
    const int t = scratch->voted[k];
    scratch->votes[t] = (Closeness){{0}};
    scratch->closest[t] = scratch->support[t] = scratch->ridge[t] = 0;
  }
}

static inline float share(const VoteScratch *scratch, const VoteTotals *totals,
                          int t, int measure) {
  return scratch->votes[t].by[measure] / (totals->total.by[measure] + 1e-30F);
}

TermStats term_stats(Job *job, const VoteInput *input, const bool *visible,
                     VoteScratch *scratch) {
  const Sets *const terms = &input->terms;
  const TermStats stats = {input, visible,
                           NEW(job, TermStat, input->ancestors.n)};
  /* First the sums: carriers, their votes, and everyone's squared votes. */
  int n_visible = 0;
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    if (!visible[p]) {
      continue;
    }
    n_visible++;
    const VoteTotals totals = cast_votes(&stats, p, VOTERS_FOR_STATS, scratch);
    for (int i = terms->start[p]; i < terms->start[p + 1]; i++) {
      const int t = terms->item[i];
      stats.term[t].frequency++;
      stats.term[t].cohesion += share(scratch, &totals, t, CLOSENESS_OVERLAP);
    }
    for (int k = 0; k < totals.n_voted; k++) {
      const float vote =
          share(scratch, &totals, scratch->voted[k], CLOSENESS_OVERLAP);
      stats.term[scratch->voted[k]].reliability += vote * vote;
    }
    clear_votes(scratch, totals.n_voted);
  }
  /* Then ratios, which rare terms must not take to extremes. */
  for (int t = 0; t < input->ancestors.n && !job_stopped(job); t++) {
    const TermStat sums = stats.term[t];
    stats.term[t] = (TermStat){
        .used = sums.frequency > 0,
        .frequency = (sums.frequency + 0.5F) / ((float)n_visible + 1),
        .cohesion = (sums.cohesion + 0.2F) / (sums.frequency + 1),
        .reliability = (sums.cohesion + 0.3F) / (sums.reliability + 0.3F)};
  }
  return stats;
}

/* A share as log odds. It is drawn a little towards the term's frequency, so
 * that no vote at all is not certainty. */
static float as_odds(float part, float frequency) {
  const float p = 0.8F * fminf(fmaxf(part, 0), 1) + 0.2F * frequency;
  return logf(p / (1 - p));
}

static void describe(const TermStats *stats, const VoteScratch *scratch,
                     const VoteTotals *totals, int t, float *x) {
  const TermStat term = stats->term[t];
  const Closeness *const votes = &scratch->votes[t];
  float *const shares = x + EVIDENCE_SHARES;
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    shares[m] = share(scratch, totals, t, m);
  }
  const float f = term.frequency;
  const float by_ridge = scratch->ridge[t] + (1 - totals->ridge_total) * f;
  const float by_overlap = (votes->by[CLOSENESS_OVERLAP] + PRIOR * f) /
                           (totals->total.by[CLOSENESS_OVERLAP] + PRIOR);
  x[EVIDENCE_BY_RIDGE] = as_odds(by_ridge, f);
  x[EVIDENCE_BY_OVERLAP] = as_odds(by_overlap, f);
  x[EVIDENCE_BY_DIFFUSION] = as_odds(shares[CLOSENESS_DIFFUSION], f);
  x[EVIDENCE_BY_PARTNERS] = as_odds(shares[CLOSENESS_SPECIFIC], f);
  x[EVIDENCE_BY_FREQUENCY] = as_odds(f, f);
  x[EVIDENCE_LIFT] = by_overlap / f;
  x[EVIDENCE_OVERLAP_VOTES] = votes->by[CLOSENESS_OVERLAP];
  x[EVIDENCE_DIRECT_VOTES] = votes->by[CLOSENESS_DIRECT];
  x[EVIDENCE_CLOSEST_CARRIER] = scratch->closest[t];
  x[EVIDENCE_COHESION] = term.cohesion;
  x[EVIDENCE_RELIABILITY] = term.reliability;
  x[EVIDENCE_OVERLAP_TOTAL] = totals->total.by[CLOSENESS_OVERLAP];
  x[EVIDENCE_DIRECT_TOTAL] = totals->total.by[CLOSENESS_DIRECT];

  const Sets *const ancestors = &stats->input->ancestors;
  float least = CLOSENESS_MEASURES;
  for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
    const int above = ancestors->item[i];
    if (above != t && scratch->support[above] < least) {
      least = scratch->support[above];
    }
  }
  x[EVIDENCE_ANCESTORS] = scratch->support[t] / (least + 1e-30F);
}

void list_candidates(const TermStats *stats, int protein,
                     VoteScratch *scratch) {
  VoteTotals totals = cast_votes(stats, protein, MOST_NEAREST, scratch);
  totals.ridge_total = ridge_votes(stats, protein, scratch);

  /* An ancestor has at least its descendants' votes, and wins a tie. */
  TopK top_k = {scratch->kept, 0, MOST_CANDIDATES};
  for (int k = 0; k < totals.n_voted; k++) {
    const int t = scratch->voted[k];
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      scratch->support[t] += share(scratch, &totals, t, m);
    }
    top_k_offer(&top_k, t, scratch->support[t]);
  }
  top_k_sort(&top_k);

  scratch->n = top_k.n;
  for (int k = 0; k < top_k.n; k++) {
    scratch->term[k] = top_k.kept[k].item;
    describe(stats, scratch, &totals, scratch->term[k], scratch->features[k]);
    scratch->features[k][EVIDENCE_DEGREE] =
        (float)stats->input->degree[protein];
  }
  clear_votes(scratch, totals.n_voted);
}
