#include "judge/chance.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/top_k.h"

#include <math.h>

enum {
  ENOUGH_REACHED = 20,
  FEWEST_DRAWS = 128,
  TYPICAL_DRAWS = 600,
  TAIL_DRAWS = 512, /* the fewest that show a tail */
  MOST_DRAWS = 1 << 17,
  TAIL = 48, /* the highest draws, which give its slope */
  FEWEST_IN_TAIL = 5,
  LONGEST_STRIP = 1 << 13
};

/* The least p-value that is reported. */
static const double LEAST_P = 1e-10;

/* One module's draws so far. `sum` and `highest` are of their square roots. */
typedef struct {
  uint64_t key;
  int drawn;
  int reached;
  double sum;
  TopK highest;
} Draws;

typedef struct {
  Job *job;
  const ChanceInput *input;
  const double *homogeneity;
  Sets strata_of; /* each module's members' strata, ascending */
  Draws *draws;
  uint8_t *taken[MAX_THREADS]; /* by protein */
} ChanceTest;

double chance_pairs(const ChanceInput *input) {
  double pairs = 0;
  for (int m = 0; m < input->modules.n; m++) {
    const double n = set_size(&input->modules, m);
    pairs += TYPICAL_DRAWS * n * (n - 1) / 2;
  }
  return pairs;
}

/* The length of the run of equal strata that starts at `strata`. */
static int run_length(const int *strata, int n) {
  int length = 1;
  while (length < n && strata[length] == strata[0]) {
    length++;
  }
  return length;
}

/* Floyd's sample of `count` distinct proteins of a stratum. */
static void draw_distinct(const int *pool, int size, int count, Random *random,
                          uint8_t *taken, int *out) {
  if (count == 1) {
    *out = pool[random_below(random, size)];
    return;
  }
  for (int k = 0, last = size - count; k < count; k++, last++) {
    const int protein = pool[random_below(random, last + 1)];
    out[k] = taken[protein] ? pool[last] : protein;
    taken[out[k]] = 1;
  }
  for (int k = 0; k < count; k++) {
    taken[out[k]] = 0;
  }
}

static void fill_draws(void *context, const Strip *strip, int *proteins,
                       int worker) {
  const ChanceTest *const test = context;
  const Sets *const pools = &test->input->strata;
  const int *const strata = set_items(&test->strata_of, strip->source);
  Random random =
      random_stream(test->draws[strip->source].key, (uint64_t)strip->first);
  uint8_t *const taken = test->taken[worker];
  const int length = strip->length;
  const int end = strip_size(strip);
  for (int k = 0, count = 0; k < length; k += count) {
    count = run_length(strata + k, length - k);
    const int *const pool = set_items(pools, strata[k]);
    const int size = set_size(pools, strata[k]);
    for (int at = k; at < end; at += length) {
      draw_distinct(pool, size, count, &random, taken, proteins + at);
    }
  }
}

/* A module has one strip in a stage, so no other thread has its draws. */
static void count_draws(void *context, const Strip *strip, const int *proteins,
                        const double *means, int worker) {
  (void)proteins;
  (void)worker;
  const ChanceTest *const test = context;
  Draws *const draws = &test->draws[strip->source];
  const double own = test->homogeneity[strip->source];
  for (int d = 0; d < strip->count; d++) {
    const double mean = means[(d + 1) * strip->length - 1];
    draws->reached += mean >= own - TIE;
    if (!draws->reached) {
      draws->sum += sqrt(mean);
      top_k_offer(&draws->highest, draws->drawn + d, sqrt(mean));
    }
  }
  draws->drawn += strip->count;
}

/* The chance of a value that is above all the draws, or NaN if too few of them
 * stand out to show a tail.
 *
 * If k members happen to share a function, that has a chance of about q^k and
 * adds about k^2 similar pairs. So the tail falls exponentially in the square
 * root, and the highest draws give its slope. If many of them tie, they
 * overstate it, and the line from the mean to the highest may be safer. */
static double tail_chance(const Draws *draws, double value) {
  Scored top[TAIL + 1];
  memcpy(top, draws->highest.kept, sizeof top);
  sort_scored(top, TAIL + 1);
  const double mean = draws->sum / draws->drawn;
  if (top[FEWEST_IN_TAIL - 1].score <= mean * (1 + 1e-9)) {
    return NAN;
  }
  const double base = top[TAIL].score;
  double excess = 0;
  int tied = 0; /* with the highest */
  int repeats = 0;
  for (int k = 0; k < TAIL; k++) {
    excess += (top[k].score - base) / TAIL;
    tied += top[k].score == top[0].score;
    repeats += top[k].score == top[k + 1].score;
  }
  const double root = sqrt(value);
  const double n = draws->drawn + 1.0;
  const double by_top = excess > 0 ? TAIL / n * exp((base - root) / excess) : 0;
  const double slope = log(n / 2 / tied) / (top[0].score - mean);
  const double by_chord = tied / n * exp((top[0].score - root) * slope);
  return fmin(fmax(by_top, repeats > TAIL / 4 ? by_chord : 0), 1 / n);
}

/* The chance that a draw is the module itself. */
static double chance_of_itself(const ChanceTest *test, int m) {
  const int *const strata = set_items(&test->strata_of, m);
  const int n = set_size(&test->strata_of, m);
  double chance = 1;
  for (int k = 0, before = 0; k < n; k++) {
    before = k > 0 && strata[k] == strata[k - 1] ? before + 1 : 0;
    chance *=
        (before + 1.0) / (set_size(&test->input->strata, strata[k]) - before);
  }
  return chance;
}

/* With few proteins all similarities are at hand, and precision is cheap. */
static double fewest_draws(const Sets *strata) {
  return fmin(floor(0x1p18 / strata->start[strata->n]), 16384);
}

/* A module's p-value, or NaN if it needs more draws. Small modules have the
 * most uneven tails, and their draws are cheap, so they get more. */
static double settled_p(const ChanceTest *test, int m) {
  const Draws *const draws = &test->draws[m];
  const bool spent =
      draws->drawn >= fmax(1024, 16384.0 / set_size(&test->strata_of, m));
  const double counted = (draws->reached + 1.0) / (draws->drawn + 1.0);
  if (draws->drawn < fewest_draws(&test->input->strata)) {
    return NAN;
  }
  if (draws->reached > 0 || draws->drawn < TAIL_DRAWS) {
    return spent || draws->reached >= ENOUGH_REACHED ? counted : NAN;
  }
  const double tail = tail_chance(draws, test->homogeneity[m]);
  if (isnan(tail)) {
    return draws->drawn >= MOST_DRAWS ? counted : NAN;
  }
  const double least = fmax(LEAST_P, chance_of_itself(test, m));
  return spent || tail <= LEAST_P ? fmax(tail, least) : NAN;
}

/* Each stage doubles the draws. */
static Strip next_strip(const ChanceTest *test, int m) {
  const Sets *const strata = &test->input->strata;
  const int length = set_size(&test->strata_of, m);
  const int drawn = test->draws[m].drawn;
  const double wanted = fmax(drawn, fewest_draws(strata));
  const double fits = (double)LONGEST_STRIP / length;
  return (Strip){(int)fmax(fmin(wanted, fits), FEWEST_DRAWS), length, m, drawn};
}

/* Lists each module's strata, and starts its draws. */
static void begin_test(ChanceTest *test) {
  Job *const job = test->job;
  const ChanceInput *const input = test->input;
  const int n = input->modules.n;
  const Sets holders = sets_transpose(job, &input->modules, input->n_proteins);
  int *const start = NEW(job, int, n + 1);
  int *const item = NEW(job, int, input->modules.start[n]);
  int *const next = NEW(job, int, n);
  Scored *const kept = NEW(job, Scored, (size_t)n * (TAIL + 1));
  test->draws = NEW(job, Draws, n);
  for (int worker = 0; worker < job->threads; worker++) {
    test->taken[worker] = NEW(job, uint8_t, input->n_proteins);
  }
  if (job_stopped(job)) {
    return;
  }
  for (int i = 0; i < input->strata.start[input->strata.n]; i++) {
    const int protein = input->strata.item[i];
    for (int k = 0; k < set_size(&holders, protein); k++) {
      const int m = set_items(&holders, protein)[k];
      start[m + 1]++;
      test->draws[m].key += random_stream(job->seed, ~(uint64_t)protein).state;
    }
  }
  for (int m = 0; m < n; m++) {
    start[m + 1] += next[m] = start[m];
    test->draws[m].highest = (TopK){kept + (size_t)m * (TAIL + 1), 0, TAIL + 1};
  }
  for (int stratum = 0; stratum < input->strata.n; stratum++) {
    for (int i = 0; i < set_size(&input->strata, stratum); i++) {
      const int protein = set_items(&input->strata, stratum)[i];
      for (int k = 0; k < set_size(&holders, protein); k++) {
        item[next[set_items(&holders, protein)[k]]++] = stratum;
      }
    }
  }
  test->strata_of = (Sets){n, start, item};
}

double *chance_test(const Scorer *scorer, const ChanceInput *input,
                    const double *homogeneity) {
  Job *const job = scorer->job;
  const int n = input->modules.n;
  ChanceTest test = {.job = job, .input = input, .homogeneity = homogeneity};
  double *const p = NEW(job, double, n);
  Strip *const strips = NEW(job, Strip, n);
  begin_test(&test);
  if (!test.strata_of.start) {
    return NULL;
  }
  int open = 0;
  for (int m = 0; m < n; m++) {
    p[m] = NAN;
    if (!isnan(homogeneity[m]) && set_size(&test.strata_of, m) > 1) {
      strips[open++] = next_strip(&test, m);
    }
  }
  Extent extent = measure_strips(strips, open);
  extent.largest = (int)fmax(extent.largest, LONGEST_STRIP);
  extent.positions *= 2; /* about the largest stage */
  extent.pairs *= 2;
  Round *const round = round_open(scorer, extent);
  while (open > 0 && !job_stopped(job)) {
    round_score(round, &(Sequences){"Testing against chance", strips, open,
                                    &test, fill_draws, count_draws});
    const int tested = job_stopped(job) ? 0 : open;
    open = 0;
    for (int s = 0; s < tested; s++) {
      const int m = strips[s].source;
      p[m] = settled_p(&test, m);
      if (isnan(p[m])) {
        strips[open++] = next_strip(&test, m);
      }
    }
  }
  round_close(round);
  return p;
}
