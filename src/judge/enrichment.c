#include "judge/enrichment.h"

#include "base/hypergeometric.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int *count; /* per term; zero between modules */
  TermTest *tests;
} Scratch;

typedef struct {
  Job *job;
  const EnrichmentInput *input;
  Hypergeometric table;
  const int *carriers;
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

static void enrich_module(void *context, int module, int worker) {
  const Enrichment *const run = context;
  const Scratch *const scratch = &run->scratch[worker];
  const int found = test_terms(run, module, scratch);
  const int n = keep_passing(run->input, scratch->tests, found);
  TermTest *const kept = n > 0 ? NEW(run->job, TermTest, n) : NULL;
  if (kept != NULL) {
    memcpy(kept, scratch->tests, (size_t)n * sizeof *kept);
    run->results[module] = (Enriched){n, kept};
  }
  job_advance(run->job, 1);
}

static const int *count_carriers(Job *job, const Sets *labels, int n_terms) {
  int *const carriers = NEW(job, int, n_terms);
  for (int k = 0; carriers != NULL && k < labels->start[labels->n]; k++) {
    carriers[labels->item[k]]++;
  }
  return carriers;
}

const Enriched *enrich_modules(Job *job, const EnrichmentInput *input) {
  Enrichment run = {.job = job,
                    .input = input,
                    .table = hypergeometric_new(job, input->labels.n),
                    .carriers =
                        count_carriers(job, &input->labels, input->n_terms),
                    .scratch = NEW(job, Scratch, job->threads),
                    .results = NEW(job, Enriched, input->modules.n)};
  for (int i = 0; i < job->threads && !job_stopped(job); i++) {
    run.scratch[i] = (Scratch){NEW(job, int, input->n_terms),
                               NEW(job, TermTest, input->n_terms)};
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
