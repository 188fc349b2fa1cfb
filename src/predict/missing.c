#include "predict/missing.h"

#include "base/parallel.h"

#include <math.h>

/* The ranking is learnt from terms that are hidden as they are found, and the
 * calibration from terms that are hidden at random. */
typedef enum { AS_FOUND, AT_RANDOM, WAYS } Way;

typedef struct {
  int *visible; /* by protein */
  int *terms;
  bool *hidden; /* by term */
  float *rate;  /* by term: its chance to be taken if false; 0 between uses */
  float *features; /* of the first stage, for MOST_SCORED terms */
} Scratch;

typedef struct {
  Job *job;
  const Statistics *statistics;
  const Booster *const *first;
  Describer *const *describers;
  OwnTerms *own;
  const int *proteins;
  const bool *refined; /* by term: whether another lies below it */
  int rounds;          /* of hiding, for each protein and way */
  double near_rate, far_rate;
  Sample *samples;
  Scratch scratch[MAX_THREADS];
} Hiding;

/* How often two terms go together among the carriers of the rarer one, leaving
 * out the protein at hand, which has both. */
static double relatedness(const Sets *carriers, int a, int b) {
  const int rarer = set_size(carriers, a) < set_size(carriers, b) ? a : b;
  const int other = a + b - rarer;
  int shared = -1;
  for (int k = 0; k < set_size(carriers, rarer); k++) {
    shared +=
        sorted_holds(set_items(carriers, other), set_size(carriers, other),
                     set_items(carriers, rarer)[k]);
  }
  return (double)shared / set_size(carriers, rarer);
}

/* A study finds one term and those that go with it, however many the protein
 * has. Some only refine what was known, and leave an ancestor behind. Writes
 * over the `n` specific terms those that were known, and returns how many. */
static int before_study(const OwnTerms *own, int found, int *specific, int n,
                        Random *random) {
  const Sets *const ancestors = &own->labels->ancestors;
  int n_kept = 0;
  for (int i = 0; i < n; i++) {
    const int t = specific[i];
    const int n_above = set_size(ancestors, t);
    if (t != found &&
        random_unit(random) >= relatedness(own->carriers, t, found)) {
      specific[n_kept++] = t;
    } else if (n_above > 0 && random_unit(random) < REFINED) {
      specific[n_kept] = set_items(ancestors, t)[random_below(random, n_above)];
      n_kept += specific[n_kept] != t;
    }
  }
  return n_kept;
}

/* Leaves in `own` what remains when some most specific terms are hidden, and
 * marks the terms that are lost. Returns the term that a study found, or -1. */
static int hide_terms(OwnTerms *own, int protein, Way way,
                      const Scratch *scratch, Random *random) {
  const int *const terms = set_items(&own->labels->terms, protein);
  const int n = set_size(&own->labels->terms, protein);
  own_terms_set(own, terms, n);
  int n_kept = 0;
  for (int i = 0; i < n; i++) {
    scratch->terms[n_kept] = terms[i];
    n_kept += !own->general[terms[i]] &&
              (way == AS_FOUND || random_unit(random) >= HIDDEN);
  }
  int found = -1;
  if (way == AS_FOUND && n_kept > 0) {
    found = scratch->terms[random_below(random, n_kept)];
    n_kept = before_study(own, found, scratch->terms, n_kept, random);
  }
  own_terms_set(own, scratch->terms, n_kept);
  memset(scratch->hidden, 0, (size_t)own->labels->ancestors.n);
  for (int i = 0; i < n; i++) {
    scratch->hidden[terms[i]] = !own->has[terms[i]];
  }
  return found;
}

/* A study often gives its term to the protein's partners too. Before it, none
 * of them had the term, so its carriers cast no vote. */
static void describe_before(Describer *describer, const Sets *carriers,
                            int found, int *visible) {
  const Evidence *const evidence = describer->evidence;
  Evidence before = *evidence;
  before.labels.visible =
      memcpy(visible, evidence->labels.visible,
             sizeof(int) * (size_t)evidence->labels.terms.n);
  for (int k = 0; k < set_size(carriers, found); k++) {
    visible[set_items(carriers, found)[k]] = 0;
  }
  describer->evidence = &before;
  describe_protein(describer, describer->statistics, describer->protein);
  describer->evidence = evidence;
}

/* Lists the hidden terms and a sample of the false ones, and sets the rates.
 * General terms are not listed for users, and so do not enter the calibration.
 */
static int choose_terms(const Hiding *hiding, Way way, OwnTerms *own,
                        const Describer *describer, const Scratch *scratch,
                        Random *random) {
  int candidates[MOST_SCORED];
  const int n_candidates = own_terms_vote(own, describer, candidates);
  for (int c = 0; c < n_candidates; c++) {
    const int t = candidates[c];
    const double share =
        own->mean.sum[t] + describer->support.sum[t] / CLOSENESS_MEASURES;
    scratch->rate[t] = (float)supported_rate(hiding->near_rate, share / 2);
  }
  int n = 0;
  for (int t = 0; t < describer->evidence->labels.ancestors.n; t++) {
    const float rate =
        scratch->rate[t] > 0 ? scratch->rate[t] : (float)hiding->far_rate;
    const bool general = way == AT_RANDOM && hiding->refined[t] &&
                         describer->statistics->frequency[t] > GENERAL;
    const bool taken =
        !general &&
        (scratch->hidden[t] || (random_unit(random) < rate && !own->has[t]));
    scratch->rate[t] = taken ? rate : 0;
    scratch->terms[n] = t;
    n += taken;
  }
  return n;
}

static Sample sample_round(const Hiding *hiding, int worker, Way way,
                           Random *random) {
  Job *const job = hiding->job;
  Describer *const describer = hiding->describers[worker];
  const Scratch *const scratch = &hiding->scratch[worker];
  OwnTerms *const own = &hiding->own[worker];
  const int fold = fold_to_avoid(job, describer->evidence, describer->protein);
  const int found = hide_terms(own, describer->protein, way, scratch, random);
  if (own->n_terms == 0 &&
      random_unit(random) >= describer->evidence->negatives) {
    /* With no term left it would count as unknown, and not reach this stage. */
    return sample_new(job, 0, OWN_FEATURES, (int)way);
  }
  const bool shared = found >= 0 && random_unit(random) < SHARED;
  if (shared) {
    describe_before(describer, own->carriers, found, scratch->visible);
  }
  const int n = choose_terms(hiding, way, own, describer, scratch, random);
  const Sample sample = sample_new(job, n, OWN_FEATURES, (int)way);
  float odds[MOST_SCORED];
  for (int i = 0; i < n && !job_stopped(job); i++) {
    const int t = scratch->terms[i];
    if (i % MOST_SCORED == 0) {
      network_odds(describer, hiding->first[fold], scratch->terms + i,
                   (int)fmin(n - i, MOST_SCORED), scratch->features, odds);
    }
    describe_own(own, describer, t, odds[i % MOST_SCORED],
                 sample.features + (size_t)i * OWN_FEATURES);
    sample.truth[i] = scratch->hidden[t];
    sample.offset[i] = (float)log(HIDDEN / scratch->rate[t]);
    scratch->rate[t] = 0;
  }
  if (shared && hiding->rounds > 1) {
    describe_protein(describer, describer->statistics, describer->protein);
  }
  return sample;
}

static void sample_protein(void *context, int item, int worker) {
  const Hiding *const hiding = context;
  Job *const job = hiding->job;
  Describer *const describer = hiding->describers[worker];
  const int protein = hiding->proteins[item];
  const int fold = fold_to_avoid(job, describer->evidence, protein);
  describe_protein(describer, &hiding->statistics[fold], protein);
  Random random = random_stream(job->seed + 1, (uint64_t)protein);
  Sample *const samples =
      hiding->samples + (size_t)item * WAYS * hiding->rounds;
  for (int k = 0; k < WAYS * hiding->rounds && !job_stopped(job); k++) {
    samples[k] =
        sample_round(hiding, worker, k % WAYS ? AS_FOUND : AT_RANDOM, &random);
  }
  job_advance(job, 1);
}

/* The calibration is a line that may bend at each of the KNOTS. */
static void bend_odds(double odds, float *x) {
  x[0] = (float)odds;
  for (int k = 0; k < N_KNOTS; k++) {
    x[k + 1] = (float)fmax(odds - KNOTS[k], 0);
  }
}

static MissingModel fit_missing(Job *job, const Samples *samples) {
  static const Estimate estimates[OWN_FEATURES] = {
      {OWN_NETWORK, 1}, {OWN_FREQUENCY, 0},     {OWN_MEAN_LIFT, 0},
      {OWN_REFINES, 0}, {OWN_ANCESTOR_LIFT, 0}, {OWN_COUNT, 0},
      {OWN_RIVALS, 0},  {OWN_NETWORK_RIVALS, 0}};
  const Examples as_found = join_samples(job, samples, AT_RANDOM);
  const Booster *const ranking =
      boost_start(job, &as_found, estimates, OWN_FEATURES);
  Examples at_random = join_samples(job, samples, AS_FOUND);
  float *const odds = NEW(job, float, (size_t)at_random.n_rows *(N_KNOTS + 1));
  for (int i = 0; i < at_random.n_rows && !job_stopped(job); i++) {
    bend_odds(
        start_odds(ranking, at_random.features + (size_t)i * OWN_FEATURES),
        odds + (size_t)i * (N_KNOTS + 1));
  }
  at_random.features = odds;
  at_random.n_features = N_KNOTS + 1;
  return (MissingModel){ranking,
                        boost_start(job, &at_random, estimates, N_KNOTS + 1)};
}

static const bool *find_refined(Job *job, const Sets *ancestors) {
  bool *const refined = NEW(job, bool, ancestors->n);
  for (int t = 0; refined && t < ancestors->n; t++) {
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      refined[ancestors->item[i]] |= ancestors->item[i] != t;
    }
  }
  return refined;
}

MissingModel learn_missing(Job *job, const Statistics *statistics,
                           const Booster *const *first,
                           Describer *const *describers, OwnTerms *own) {
  const Evidence *const evidence = describers[0]->evidence;
  const int n_terms = evidence->labels.ancestors.n;
  int *const proteins = NEW(job, int, evidence->labels.terms.n);
  if (job_stopped(job)) {
    return (MissingModel){NULL, NULL};
  }
  const int n = choose_examples(job, evidence, HIDING_PROTEINS, proteins);
  const int rounds = (int)fmin(HIDING_PROTEINS / (n + 1.0) + 1, MOST_ROUNDS);
  const double draws = (double)n * rounds + 1;
  Hiding hiding = {
      .job = job,
      .statistics = statistics,
      .first = first,
      .describers = describers,
      .own = own,
      .proteins = proteins,
      .refined = find_refined(job, &evidence->labels.ancestors),
      .rounds = rounds,
      .near_rate = fmin(NEAR_EXAMPLES / draws / fmin(n_terms, MOST_SCORED), 1),
      .far_rate = fmin(FAR_EXAMPLES / draws / n_terms, 1),
      .samples = NEW(job, Sample, n * WAYS * rounds)};
  for (int worker = 0; worker < job->threads; worker++) {
    hiding.scratch[worker] = (Scratch){
        NEW(job, int, evidence->labels.terms.n),
        NEW(job, int, evidence->all.ancestors.n + 1),
        NEW(job, bool, evidence->all.ancestors.n), NEW(job, float, n_terms),
        NEW(job, float, MOST_SCORED *first_feature(evidence->n_sources))};
  }
  job_stage(job, "Hiding terms", n);
  parallel_for(job, n, sample_protein, &hiding);
  return fit_missing(
      job, &(Samples){n * WAYS * rounds, OWN_FEATURES, hiding.samples});
}

/* The calibration's odds are those of a hidden term, over the share HIDDEN. For
 * each term that is annotated, missing / (1 - missing) are not. */
float missing_probability(const MissingModel *model, const float *row,
                          double missing) {
  float ranked[N_KNOTS + 1];
  bend_odds(start_odds(model->ranking, row), ranked);
  const double against = exp(-start_odds(model->calibration, ranked));
  return (float)(missing / (missing + (1 - missing) * against));
}
