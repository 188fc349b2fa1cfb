#include "predict/statistics.h"

#include "base/parallel.h"

#include <math.h>

typedef struct {
  Job *job;
  const Evidence *evidence;
  Statistics *found; /* by fold */
  ByFold *counted;   /* by protein: 1 if its terms count, and else 0 */
  ByFold *rarity;    /* by term */
  Sharing *sharing;  /* by node */
  FoldSums by_term[MAX_THREADS];
} Counting;

/* What a term's votes sum to, over the proteins. */
typedef struct {
  ByFold carriers; /* that got any vote */
  ByFold theirs;   /* the shares of the vote that they got */
  ByFold squares;  /* of the shares of all proteins */
} VoteSums;

/* Votes by overlap alone. Returns the voters' total. */
INLINE ByFold cast_plain_votes(const Counting *counting, const Source *source,
                               int protein, FoldSums *votes) {
  const Labels *const labels = &counting->evidence->labels;
  const int first = source->nearest.start[protein];
  ByFold total = {{0}};
  for (int k = 0; k < set_size(&source->nearest, protein) && k < VOTERS; k++) {
    const int voter = source->nearest.item[first + k];
    ByFold vote = {{0}};
    by_fold_add(&vote, &counting->counted[voter],
                source->closeness[CLOSENESS_OVERLAP][first + k]);
    if (vote.by[FOLDS] > 0) {
      const int *const terms = set_items(&labels->terms, voter);
      for (int i = set_size(&labels->terms, voter) - 1; i >= 0; i--) {
        fold_sums_add(votes, terms[i], &vote);
      }
      by_fold_add(&total, &vote, 1);
    }
  }
  return total;
}

VECTORISED static void sum_votes(const Counting *counting, const Source *source,
                                 int protein, FoldSums *votes, VoteSums *sums) {
  const Sets *const terms = &counting->evidence->labels.terms;
  const ByFold total = cast_plain_votes(counting, source, protein, votes);
  ByFold voted;
  ByFold per_vote;
  for (int f = 0; f < LANES; f++) {
    voted.by[f] = total.by[f] > 0 ? counting->counted[protein].by[f] : 0;
    per_vote.by[f] = voted.by[f] / (total.by[f] + 1e-30F);
  }
  for (int i = terms->start[protein]; i < terms->start[protein + 1]; i++) {
    const int t = terms->item[i];
    const ByFold share = by_fold_product(&votes->sum[t], &per_vote);
    by_fold_add(&sums[t].carriers, &voted, 1);
    by_fold_add(&sums[t].theirs, &share, 1);
  }
  for (int k = 0; k < votes->n; k++) {
    const ByFold share =
        by_fold_product(&votes->sum[votes->voted[k]], &per_vote);
    const ByFold square = by_fold_product(&share, &share);
    by_fold_add(&sums[votes->voted[k]].squares, &square, 1);
  }
  fold_sums_clear(votes);
}

/* A source's worth is the mean by which a protein's terms get more votes than
 * their frequency would give them. */
static void measure_source(const Counting *counting, int s, FoldSums *votes) {
  Job *const job = counting->job;
  const Labels *const labels = &counting->evidence->labels;
  const int n_terms = labels->ancestors.n;
  VoteSums *const sums = NEW(job, VoteSums, n_terms);
  for (int p = 0; p < labels->terms.n && !job_stopped(job); p++) {
    if (labels->visible[p]) {
      sum_votes(counting, &counting->evidence->sources[s], p, votes, sums);
    }
  }
  for (int f = 0; f <= FOLDS && !job_stopped(job); f++) {
    const Statistics *const found = &counting->found[f];
    double excess = 0;
    double pairs = 1;
    for (int t = 0; t < n_terms; t++) {
      const float carriers = sums[t].carriers.by[f];
      const float theirs = sums[t].theirs.by[f];
      /* Rare terms must not take the ratios to extremes. */
      found->behaviour[(size_t)n_terms * s + t] =
          (TermBehaviour){(theirs + COHESION_PRIOR) / (carriers + 1),
                          (theirs + RELIABILITY_PRIOR) /
                              (sums[t].squares.by[f] + RELIABILITY_PRIOR)};
      excess += theirs - carriers * found->frequency[t];
      pairs += carriers;
    }
    found->worth[s] = (float)fmax(excess / pairs, 1e-6);
  }
  job_free(job, sums);
}

/* The items are the sources, which take longest, and then the nodes. */
static void measure(void *context, int item, int worker) {
  Counting *const counting = context;
  const Evidence *const evidence = counting->evidence;
  FoldSums by_term = counting->by_term[worker];
  const int z = item - evidence->n_sources;
  if (z < 0) {
    measure_source(counting, item, &by_term);
  } else {
    counting->sharing[z] =
        partner_sharing(&evidence->ties, z, &evidence->labels.terms,
                        counting->counted, counting->rarity, &by_term);
  }
  job_advance(counting->job, 1);
}

/* Sets who is counted, and each term's frequency, degree and rarity. */
static void count_carriers(const Counting *counting) {
  Job *const job = counting->job;
  const Labels *const labels = &counting->evidence->labels;
  const Sets *const terms = &labels->terms;
  ByFold *const carriers = NEW(job, ByFold, labels->ancestors.n);
  ByFold *const degrees = NEW(job, ByFold, labels->ancestors.n);
  ByFold n_counted = {{0}};
  ByFold all_degrees = {{0}};
  for (int p = 0; p < terms->n && !job_stopped(job); p++) {
    ByFold *const counted = &counting->counted[p];
    const int fold = fold_of(job, p);
    for (int f = 0; f < LANES; f++) {
      counted->by[f] = (float)(labels->visible[p] && f != fold);
    }
    const float degree = log_degree(counting->evidence, p);
    by_fold_add(&n_counted, counted, 1);
    by_fold_add(&all_degrees, counted, degree);
    for (int i = terms->start[p]; i < terms->start[p + 1]; i++) {
      by_fold_add(&carriers[terms->item[i]], counted, 1);
      by_fold_add(&degrees[terms->item[i]], counted, degree);
    }
  }
  for (int t = 0; t < labels->ancestors.n && !job_stopped(job); t++) {
    for (int f = 0; f <= FOLDS; f++) {
      const float n = n_counted.by[f] + 1;
      const float rarity = 1 / (carriers[t].by[f] + 1);
      counting->rarity[t].by[f] = rarity;
      counting->found[f].degree[t] =
          (degrees[t].by[f] + all_degrees.by[f] / n) * rarity;
      counting->found[f].frequency[t] = (carriers[t].by[f] + 0.5F) / n;
    }
  }
}

static void scale_to_best(float *worth, int n) {
  float best = 0;
  for (int s = 0; s < n; s++) {
    best = fmaxf(best, worth[s]);
  }
  for (int s = 0; s < n; s++) {
    worth[s] /= best;
  }
}

void count_statistics(Job *job, const Evidence *evidence, Statistics *found) {
  const int n_terms = evidence->labels.ancestors.n;
  const int n_nodes = evidence->ties.graph.n_nodes;
  const int n_sources = evidence->n_sources;
  Counting counting = {.job = job,
                       .evidence = evidence,
                       .found = found,
                       .counted = NEW(job, ByFold, evidence->labels.terms.n),
                       .rarity = NEW(job, ByFold, n_terms),
                       .sharing = NEW(job, Sharing, n_nodes)};
  for (int worker = 0; worker < job->threads; worker++) {
    counting.by_term[worker] = fold_sums_new(job, n_terms);
  }
  for (int f = 0; f <= FOLDS; f++) {
    found[f] = (Statistics){
        .frequency = NEW(job, float, n_terms),
        .degree = NEW(job, float, n_terms),
        .behaviour = NEW(job, TermBehaviour, (size_t)n_terms * n_sources),
        .worth = NEW(job, float, n_sources),
        .partner_weight = NEW(job, float, n_nodes)};
  }
  job_stage(job, "Counting terms", n_sources + n_nodes);
  count_carriers(&counting);
  parallel_for(job, n_sources + n_nodes, measure, &counting);
  for (int f = 0; f <= FOLDS && !job_stopped(job); f++) {
    scale_to_best(found[f].worth, n_sources);
    weigh_partners(counting.sharing, n_nodes, f, found[f].partner_weight);
  }
  for (int worker = 0; worker < job->threads; worker++) {
    job_free(job, counting.by_term[worker].sum);
  }
}
