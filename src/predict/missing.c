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
  float *near;  /* by term: a candidate's chance to be taken; 0 between uses */
  float *rate;  /* beside `terms`: the chance of each if it is false */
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

/* Adds term t to the `n` chosen ones, and returns their new number. General
 * terms are not listed for users, and so do not enter the calibration. */
static int take_term(const Hiding *hiding, Way way, const Describer *describer,
                     const Scratch *scratch, int t, int n) {
  const bool general = way == AT_RANDOM && hiding->refined[t] &&
                       describer->statistics->frequency[t] > GENERAL;
  scratch->terms[n] = t;
  scratch->rate[n] =
      scratch->near[t] > 0 ? scratch->near[t] : (float)hiding->far_rate;
  return n + !general;
}

/* Lists the hidden terms and a sample of the false ones, and sets the rates. */
static int choose_terms(const Hiding *hiding, Way way, OwnTerms *own,
                        const Describer *describer, const Scratch *scratch,
                        Random *random) {
  const int n_terms = describer->evidence->labels.ancestors.n;
  const Sets *const terms = &own->labels->terms;
  int candidates[MOST_SCORED];
  const int n_candidates = own_terms_vote(own, describer, candidates);
  int n = 0;
  for (int c = 0; c < n_candidates; c++) {
    const int t = candidates[c];
    const double share =
        own->mean.votes[t] + describer->support.votes[t] / CLOSENESS_MEASURES;
    scratch->near[t] = (float)supported_rate(hiding->near_rate, share / 2);
    if (random_unit(random) < scratch->near[t] && !own->has[t] &&
        !scratch->hidden[t]) {
      n = take_term(hiding, way, describer, scratch, t, n);
    }
  }
  for (int i = 0; i < set_size(terms, describer->protein); i++) {
    const int t = set_items(terms, describer->protein)[i];
    if (t < n_terms && scratch->hidden[t]) {
      n = take_term(hiding, way, describer, scratch, t, n);
    }
  }
  const double step = 1 / hiding->far_rate;
  const double first = step * random_unit(random);
  for (int k = 0; first + k * step < n_terms; k++) {
    const int t = (int)(first + k * step);
    if (scratch->near[t] == 0 && !own->has[t] && !scratch->hidden[t]) {
      n = take_term(hiding, way, describer, scratch, t, n);
    }
  }
  for (int c = 0; c < n_candidates; c++) {
    scratch->near[candidates[c]] = 0;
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
  for (int i = 0; i < n && !job_stopped(job); i++) {
    const int *const terms = scratch->terms + i;
    if (i % BLOCK == 0) {
      const int size = block_size(i, n);
      Column x[OWN_FEATURES];
      describe_block(describer, scratch->terms, n, i);
      boost_predict(hiding->first[fold], describer->features, x[OWN_NETWORK]);
      describe_own(own, describer, terms, size, x);
      columns_to_rows(x, OWN_FEATURES, size,
                      sample.features + (size_t)i * OWN_FEATURES);
    }
    sample.truth[i] = scratch->hidden[*terms];
    sample.offset[i] = (float)log(HIDDEN / scratch->rate[i]);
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
static void bend_odds(const Booster *ranking, Column *features, Column *x) {
  start_odds(ranking, features, x[0]);
  for (int k = 0; k < N_KNOTS; k++) {
    for (int i = 0; i < BLOCK; i++) {
      const float past = x[0][i] - KNOTS[k];
      x[k + 1][i] = (past + fabsf(past)) / 2;
    }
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
  Column features[OWN_FEATURES] = {{0}};
  Column bent[N_KNOTS + 1];
  for (int i = 0; i < at_random.n_rows && !job_stopped(job); i += BLOCK) {
    const int n = block_size(i, at_random.n_rows);
    rows_to_columns(at_random.features + (size_t)i * OWN_FEATURES, OWN_FEATURES,
                    n, features);
    bend_odds(ranking, features, bent);
    columns_to_rows(bent, N_KNOTS + 1, n, odds + (size_t)i * (N_KNOTS + 1));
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
    hiding.scratch[worker] =
        (Scratch){NEW(job, int, evidence->labels.terms.n),
                  NEW(job, int, evidence->all.ancestors.n + 1),
                  NEW(job, bool, evidence->all.ancestors.n),
                  NEW(job, float, n_terms), NEW(job, float, n_terms + 1)};
  }
  job_stage(job, "Hiding terms", n);
  parallel_for(job, n, sample_protein, &hiding);
  return fit_missing(
      job, &(Samples){n * WAYS * rounds, OWN_FEATURES, hiding.samples});
}

/* The calibration's odds are those of a hidden term, over the share HIDDEN. For
 * each term that is annotated, missing / (1 - missing) are not. */
void missing_probability(const MissingModel *model, Column *features,
                         double missing, Column probability) {
  Column bent[N_KNOTS + 1];
  bend_odds(model->ranking, features, bent);
  Column odds;
  start_odds(model->calibration, bent, odds);
  const float annotated = (float)((1 - missing) / missing);
  for (int i = 0; i < BLOCK; i++) {
    probability[i] = 1 / (1 + annotated * expf(-odds[i]));
  }
}
