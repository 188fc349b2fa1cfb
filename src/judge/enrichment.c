#include "judge/enrichment.h"

#include "base/hypergeometric.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int *count; /* per term; zero between modules */
  TermTest *tests;
  int *draws;  /* the module's members in each stratum; zero between modules */
  int *strata; /* those that it has members in */
  double *chance; /* of each count of carriers so far */
  double *step;   /* of each count in one stratum */
} Scratch;

typedef struct {
  Job *job;
  const EnrichmentInput *input;
  Hypergeometric table;
  const int *carriers;
  const int *stratum_size;
  const int *stratum_carriers; /* a row of strata for each term */
  Scratch *scratch;
  Enriched *results;
} Enrichment;

/* Lists and counts the terms of a module's members, and says how many. */
static int count_terms(const EnrichmentInput *input, int module,
                       const Scratch *scratch) {
  const int *const members = set_items(&input->modules, module);
  int n = 0;
  for (int i = 0; i < set_size(&input->modules, module); i++) {
    const int *const terms = set_items(&input->labels, members[i]);
    for (int k = set_size(&input->labels, members[i]) - 1; k >= 0; k--) {
      if (scratch->count[terms[k]]++ == 0) {
        scratch->tests[n++].term = terms[k];
      }
    }
  }
  return n;
}

static int test_terms(const Enrichment *run, int module,
                      const Scratch *scratch) {
  const EnrichmentInput *const input = run->input;
  const int draws = set_size(&input->modules, module);
  const int found = count_terms(input, module, scratch);
  int n = 0;
  for (int i = 0; i < found; i++) {
    const int term = scratch->tests[i].term;
    const int count = scratch->count[term];
    scratch->count[term] = 0;
    if (count >= input->fewest[module]) {
      const double p = hypergeometric_upper(
          &run->table, count, draws, run->carriers[term], input->labels.n);
      scratch->tests[n++] = (TermTest){.term = term, .count = count, .p = p};
    }
  }
  return n;
}

static int by_p_value(const void *first, const void *second) {
  const TermTest *const a = first;
  const TermTest *const b = second;
  return a->p == b->p ? a->term - b->term : (a->p < b->p ? -1 : 1);
}

/* Moves the tests with a p-value up to `largest` to the front, sorts them and
 * sets their rates. Returns how many they are. */
static int adjust_tests(TermTest *tests, int found, double largest,
                        int n_terms) {
  int n = 0;
  for (int i = 0; i < found; i++) {
    if (tests[i].p <= largest) {
      tests[n++] = tests[i];
    }
  }
  qsort(tests, (size_t)n, sizeof *tests, by_p_value);
  double fdr = 1;
  for (int rank = n; rank > 0; rank--) {
    fdr = fmin(fdr, (double)n_terms / rank * tests[rank - 1].p);
    tests[rank - 1].fdr = fdr;
  }
  return n;
}

/* A p-value above the cut can neither pass it nor help another to. */
static int keep_passing(const EnrichmentInput *input, TermTest *tests,
                        int found) {
  int n = adjust_tests(tests, found, input->cut, input->n_terms);
  while (input->keep == KEEP_BY_FDR && n > 0 && tests[n - 1].fdr > input->cut) {
    n--;
  }
  return n;
}

/* Sets the chance of each number of carriers among `draws` from one stratum,
 * and returns the largest possible number. */
static int stratum_chances(const Hypergeometric *table, int draws, int carriers,
                           int size, double *chance) {
  if (draws == 1) {
    chance[0] = (double)(size - carriers) / size;
    chance[1] = (double)carriers / size;
    return 1;
  }
  const int most = draws < carriers ? draws : carriers;
  for (int k = 0; k <= most; k++) {
    chance[k] = draws - k > size - carriers
                    ? 0
                    : hypergeometric_density(table, k, draws, carriers, size);
  }
  return most;
}

/* The upper tail of a sum of one hypergeometric count for each stratum. Sums
 * beyond the test's count are kept as that count. */
static double tail_over_strata(const Enrichment *run, const TermTest *test,
                               const Scratch *scratch, int n_strata) {
  const int *const carriers =
      run->stratum_carriers + (size_t)test->term * (size_t)run->input->n_strata;
  const int count = test->count;
  double *const chance = scratch->chance;
  const double *const step = scratch->step;
  memset(chance, 0, ((size_t)count + 1) * sizeof *chance);
  chance[0] = 1;
  int reached = 0;
  for (int i = 0; i < n_strata; i++) {
    const int s = scratch->strata[i];
    if (carriers[s] == 0) {
      continue;
    }
    const int most =
        stratum_chances(&run->table, scratch->draws[s], carriers[s],
                        run->stratum_size[s], scratch->step);
    for (int sum = reached < count ? reached : count - 1; sum >= 0; sum--) {
      const double before = chance[sum];
      chance[sum] = before * step[0];
      for (int k = 1; k <= most; k++) {
        chance[sum + k < count ? sum + k : count] += before * step[k];
      }
    }
    reached += most;
  }
  return fmin(chance[count], 1);
}

/* Raises the p-values of the first `n` tests to their tails over the strata. */
static void allow_for_strata(const Enrichment *run, int module,
                             const Scratch *scratch, int n) {
  const EnrichmentInput *const input = run->input;
  const int *const members = set_items(&input->modules, module);
  int n_strata = 0;
  for (int i = 0; i < set_size(&input->modules, module); i++) {
    const int s = input->stratum[members[i]];
    if (scratch->draws[s]++ == 0) {
      scratch->strata[n_strata++] = s;
    }
  }
  for (int i = 0; i < n && !job_stopped(run->job); i++) {
    TermTest *const test = &scratch->tests[i];
    test->p = fmax(test->p, tail_over_strata(run, test, scratch, n_strata));
  }
  for (int i = 0; i < n_strata; i++) {
    scratch->draws[scratch->strata[i]] = 0;
  }
}

/* The strata only raise p-values, so terms that fail without them are spared
 * the dearer tail. */
static void enrich_module(void *context, int module, int worker) {
  const Enrichment *const run = context;
  const Scratch *const scratch = &run->scratch[worker];
  const int found = test_terms(run, module, scratch);
  const int passing = keep_passing(run->input, scratch->tests, found);
  allow_for_strata(run, module, scratch, passing);
  const int n = keep_passing(run->input, scratch->tests, passing);
  TermTest *const kept = n > 0 ? NEW(run->job, TermTest, n) : NULL;
  if (kept != NULL) {
    memcpy(kept, scratch->tests, (size_t)n * sizeof *kept);
    run->results[module] = (Enriched){n, kept};
  }
  job_advance(run->job, 1);
}

static void count_carriers(Enrichment *run) {
  const EnrichmentInput *const input = run->input;
  const size_t n_strata = (size_t)input->n_strata;
  int *const carriers = NEW(run->job, int, input->n_terms);
  int *const size = NEW(run->job, int, n_strata);
  int *const within = NEW(run->job, int, (size_t)input->n_terms *n_strata);
  for (int i = 0; i < input->labels.n && !job_stopped(run->job); i++) {
    const int *const terms = set_items(&input->labels, i);
    const size_t s = (size_t)input->stratum[i];
    size[s]++;
    for (int k = set_size(&input->labels, i) - 1; k >= 0; k--) {
      carriers[terms[k]]++;
      within[(size_t)terms[k] * n_strata + s]++;
    }
  }
  run->carriers = carriers;
  run->stratum_size = size;
  run->stratum_carriers = within;
}

const Enriched *enrich_modules(Job *job, const EnrichmentInput *input) {
  Enrichment run = {.job = job,
                    .input = input,
                    .table = hypergeometric_new(job, input->labels.n),
                    .scratch = NEW(job, Scratch, job->threads),
                    .results = NEW(job, Enriched, input->modules.n)};
  count_carriers(&run);
  const size_t counts = (size_t)input->labels.n + 1;
  for (int i = 0; i < job->threads && !job_stopped(job); i++) {
    run.scratch[i] = (Scratch){.count = NEW(job, int, input->n_terms),
                               .tests = NEW(job, TermTest, input->n_terms),
                               .draws = NEW(job, int, input->n_strata),
                               .strata = NEW(job, int, input->n_strata),
                               .chance = NEW(job, double, counts),
                               .step = NEW(job, double, counts)};
  }
  if (job_stopped(job)) {
    return NULL;
  }
  job_stage(job, "Testing terms", input->modules.n);
  parallel_for(job, input->modules.n, enrich_module, &run);
  return run.results;
}

/* `place` has each wanted term's position counted from 1, and 0 for others. */
static Sets members_by_place(Job *job, const Sets *labels, const int *members,
                             int size, const int *place, int n_places) {
  int *const start = NEW(job, int, (size_t)n_places + 2);
  if (start == NULL) {
    return (Sets){0};
  }
  for (int i = 0; i < size; i++) {
    const int *const terms = set_items(labels, members[i]);
    for (int k = set_size(labels, members[i]) - 1; k >= 0; k--) {
      start[place[terms[k]] + 1]++;
    }
  }
  start[1] = 0;
  for (int i = 1; i <= n_places; i++) {
    start[i + 1] += start[i];
  }
  /* Filling a set moves its entry from its start to that of the next. */
  int *const item = NEW(job, int, start[n_places + 1]);
  for (int i = 0; item != NULL && i < size; i++) {
    const int *const terms = set_items(labels, members[i]);
    for (int k = set_size(labels, members[i]) - 1; k >= 0; k--) {
      if (place[terms[k]] > 0) {
        item[start[place[terms[k]]]++] = members[i];
      }
    }
  }
  return (Sets){n_places, start, item};
}

const Sets *members_with_terms(Job *job, const Sets *labels, int n_terms,
                               const Sets *modules, const Sets *terms) {
  Sets *const found = NEW(job, Sets, modules->n);
  int *const place = NEW(job, int, n_terms);
  for (int m = 0; m < modules->n && !job_stopped(job); m++) {
    const int *const wanted = set_items(terms, m);
    const int n = set_size(terms, m);
    for (int i = 0; i < n; i++) {
      place[wanted[i]] = i + 1;
    }
    if (n > 0) {
      found[m] = members_by_place(job, labels, set_items(modules, m),
                                  set_size(modules, m), place, n);
    }
    for (int i = 0; i < n; i++) {
      place[wanted[i]] = 0;
    }
  }
  return found;
}

static void mark_set(const Sets *sets, int i, bool *marked, bool value) {
  for (int k = sets->start[i]; k < sets->start[i + 1]; k++) {
    marked[sets->item[k]] = value;
  }
}

/* Whether set `i` and the `size` marked items share half of their union. */
static bool much_the_same(const Sets *sets, int i, const bool *marked,
                          int size) {
  int shared = 0;
  for (int k = sets->start[i]; k < sets->start[i + 1]; k++) {
    shared += marked[sets->item[k]];
  }
  return 2 * shared >= size + set_size(sets, i) - shared;
}

static void fold_module(const Sets *members, int top, bool *marked, int *into) {
  for (int i = 0; i < members->n; i++) {
    into[i] = -1;
  }
  for (int best = 0, kept = 0; best < members->n && kept < top; best++) {
    if (into[best] >= 0) {
      continue;
    }
    kept++;
    mark_set(members, best, marked, true);
    for (int i = best; i < members->n; i++) {
      if (into[i] < 0 &&
          much_the_same(members, i, marked, set_size(members, best))) {
        into[i] = best;
      }
    }
    mark_set(members, best, marked, false);
  }
}

const int *fold_terms(Job *job, const Sets *members, const Sets *terms,
                      int n_proteins, int top) {
  int *const into = NEW(job, int, terms->start[terms->n]);
  bool *const marked = NEW(job, bool, n_proteins);
  for (int m = 0; m < terms->n && !job_stopped(job); m++) {
    fold_module(&members[m], top, marked, into + terms->start[m]);
  }
  return into;
}
