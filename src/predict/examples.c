#include "predict/examples.h"

#include "base/parallel.h"

#include <math.h>

typedef struct {
  Job *job;
  const Evidence *evidence;
  const Statistics *statistics;
  Describer *const *describers;
  const int *proteins;
  const int *used; /* the terms that a visible protein has */
  int n_used;
  double true_rate, near_rate, far_rate;
  Sample *samples;
  uint8_t *marks[MAX_THREADS]; /* by term; zero between uses */
  int *chosen[MAX_THREADS];
} Sampling;

enum { HAS = 1, CANDIDATE = 2 };

/* Among gene lists, a few long ones would teach the model most. So common terms
 * are taken less often, true or false. */
static double term_rate(const Describer *describer, int t) {
  const double frequency = describer->statistics->frequency[t];
  const double negatives = describer->evidence->negatives;
  return negatives > 0 ? pow(fmin(COMMON / frequency, 1), negatives / 2) : 1;
}

static double false_rate(const Sampling *sampling, const Describer *describer,
                         int t) {
  const double share = describer->support.votes[t] / CLOSENESS_MEASURES;
  return supported_rate(sampling->near_rate, share);
}

static int choose_terms(const Sampling *sampling, const Describer *describer,
                        uint8_t *marks, int *chosen) {
  const Sets *const terms = &sampling->evidence->labels.terms;
  const int protein = describer->protein;
  Random random = random_stream(sampling->job->seed, ~(uint64_t)protein);
  int n = 0;
  const int end =
      terms->start[protein + sampling->evidence->labels.visible[protein]];
  for (int i = terms->start[protein]; i < end; i++) {
    marks[terms->item[i]] = HAS;
    chosen[n] = terms->item[i];
    n += random_unit(&random) <
         sampling->true_rate * term_rate(describer, terms->item[i]);
  }
  for (int c = 0; c < describer->n_candidates; c++) {
    const int t = describer->candidates[c];
    chosen[n] = t;
    n += !marks[t] &&
         random_unit(&random) <
             false_rate(sampling, describer, t) * term_rate(describer, t);
    marks[t] |= CANDIDATE;
  }
  const double step = 1 / sampling->far_rate;
  const double first = step * random_unit(&random);
  for (int k = 0; first + k * step < sampling->n_used; k++) {
    chosen[n] = sampling->used[(int)(first + k * step)];
    n += !marks[chosen[n]] &&
         random_unit(&random) < term_rate(describer, chosen[n]);
  }
  return n;
}

Sample sample_new(Job *job, int n, int width, int fold) {
  return (Sample){n, NEW(job, float, (size_t)n *width), NEW(job, float, n),
                  NEW(job, bool, n), fold};
}

static void sample_protein(void *context, int item, int worker) {
  const Sampling *const sampling = context;
  Job *const job = sampling->job;
  const Evidence *const evidence = sampling->evidence;
  const int protein = sampling->proteins[item];
  Describer *const describer = sampling->describers[worker];
  uint8_t *const marks = sampling->marks[worker];
  int *const chosen = sampling->chosen[worker];
  const size_t width = (size_t)first_feature(evidence->n_sources);
  describe_protein(describer, &sampling->statistics[fold_of(job, protein)],
                   protein);
  const int n = choose_terms(sampling, describer, marks, chosen);
  const Sample sample = sample_new(job, n, (int)width, fold_of(job, protein));
  for (int i = 0; i < n && !job_stopped(job); i++) {
    const int mark = marks[chosen[i]];
    if (i % BLOCK == 0) {
      describe_block(describer, chosen, n, i);
      columns_to_rows(describer->features, (int)width, block_size(i, n),
                      sample.features + i * width);
    }
    sample.truth[i] = mark & HAS;
    sample.offset[i] = (float)log(
        sampling->true_rate / (mark & CANDIDATE
                                   ? false_rate(sampling, describer, chosen[i])
                                   : sampling->far_rate));
  }
  memset(marks, 0, (size_t)evidence->labels.ancestors.n);
  sampling->samples[item] = sample;
  job_advance(job, 1);
}

int choose_examples(const Job *job, const Evidence *evidence, int most,
                    int *proteins) {
  const Labels *const labels = &evidence->labels;
  Random random = random_stream(~job->seed, UINT64_MAX);
  random_order(&random, proteins, labels->terms.n);
  int n = 0;
  for (int k = 0, n_visible = 0; k < labels->terms.n && n_visible < most; k++) {
    const int p = proteins[k];
    if (random_unit(&random) < evidence->negatives || labels->visible[p]) {
      proteins[n++] = p;
      n_visible += labels->visible[p];
    }
  }
  return n;
}

/* Lists the proteins, and sets the rates. */
static int plan_sampling(Sampling *sampling, int *proteins, int *used) {
  const Labels *const labels = &sampling->evidence->labels;
  const int n = choose_examples(sampling->job, sampling->evidence,
                                MOST_PROTEINS, proteins);
  double n_true = 1;
  for (int k = 0; k < n; k++) {
    n_true +=
        labels->visible[proteins[k]] * set_size(&labels->terms, proteins[k]);
  }
  for (int p = 0; p < labels->terms.n; p++) {
    for (int i = 0; labels->visible[p] && i < set_size(&labels->terms, p);
         i++) {
      used[set_items(&labels->terms, p)[i]] = 1;
    }
  }
  for (int t = 0; t < labels->ancestors.n; t++) {
    if (used[t]) {
      used[sampling->n_used++] = t;
    }
  }
  const double near = fmin(sampling->n_used, MOST_CANDIDATES);
  sampling->true_rate = fmin(TRUE_EXAMPLES / n_true, 1);
  sampling->near_rate = fmin(NEAR_EXAMPLES / (n * near + 1), 1);
  sampling->far_rate =
      fmin(FAR_EXAMPLES / ((double)n * sampling->n_used + 1), 1);
  return n;
}

Examples join_samples(Job *job, const Samples *all, int without) {
  const Sample *const samples = all->by_protein;
  const int n_samples = job_stopped(job) ? 0 : all->n;
  const int width = all->width;
  size_t n = 0;
  for (int k = 0; k < n_samples; k++) {
    n += samples[k].fold == without ? 0 : (size_t)samples[k].n;
  }
  float *const features = NEW(job, float, n *width);
  float *const offset = NEW(job, float, n);
  bool *const truth = NEW(job, bool, n);
  size_t at = 0;
  for (int k = 0; k < n_samples && !job_stopped(job); k++) {
    const size_t rows = samples[k].fold == without ? 0 : (size_t)samples[k].n;
    memcpy(features + at * width, samples[k].features,
           sizeof(float) * rows * width);
    memcpy(offset + at, samples[k].offset, sizeof(float) * rows);
    memcpy(truth + at, samples[k].truth, sizeof(bool) * rows);
    at += rows;
  }
  return (Examples){(int)n, width, features, offset, truth};
}

Samples gather_samples(Job *job, const Evidence *evidence,
                       const Statistics *statistics,
                       Describer *const *describers) {
  const int n_terms = evidence->labels.ancestors.n;
  int *const proteins = NEW(job, int, evidence->labels.terms.n);
  int *const used = NEW(job, int, n_terms);
  Sampling sampling = {.job = job,
                       .evidence = evidence,
                       .statistics = statistics,
                       .describers = describers,
                       .proteins = proteins,
                       .used = used,
                       .samples = NEW(job, Sample, evidence->labels.terms.n)};
  for (int worker = 0; worker < job->threads; worker++) {
    sampling.marks[worker] = NEW(job, uint8_t, n_terms);
    sampling.chosen[worker] = NEW(job, int, n_terms + 1);
  }
  if (job_stopped(job)) {
    return (Samples){0};
  }
  const int n = plan_sampling(&sampling, proteins, used);
  job_stage(job, "Gathering examples", n);
  parallel_for(job, n, sample_protein, &sampling);
  return (Samples){n, first_feature(evidence->n_sources), sampling.samples};
}
