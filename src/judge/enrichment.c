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

/* A p-value above the cut can neither pass it nor help another to, so only the
 * rest are kept. */
static int test_terms(const Enrichment *run, int module,
                      const Scratch *scratch) {
  const EnrichmentInput *const input = run->input;
  const int draws = set_size(&input->modules, module);
  const int found = count_terms(input, module, scratch);
  int n = 0;
  for (int i = 0; i < found; i++) {
    const int term = scratch->tests[i].term;
    const int count = scratch->count[term];
    const double p = hypergeometric_upper(&run->table, count, draws,
                                          run->carriers[term], input->labels.n);
    scratch->count[term] = 0;
    if (p <= input->max_fdr) {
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

/* Sorts the tests and sets their rates. Returns how many pass the cut. */
static int adjust_tests(const EnrichmentInput *input, TermTest *tests, int n) {
  qsort(tests, (size_t)n, sizeof *tests, by_p_value);
  double fdr = 1;
  int passed = 0;
  for (int rank = n; rank > 0; rank--) {
    fdr = fmin(fdr, (double)input->n_terms / rank * tests[rank - 1].p);
    tests[rank - 1].fdr = fdr;
    passed += fdr <= input->max_fdr;
  }
  return passed;
}

static void enrich_module(void *context, int module, int worker) {
  const Enrichment *const run = context;
  const Scratch *const scratch = &run->scratch[worker];
  const int n = adjust_tests(run->input, scratch->tests,
                             test_terms(run, module, scratch));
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
