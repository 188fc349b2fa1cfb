#include "predict/own_support.h"
#include "base/parallel.h"

#include <string.h>

/* Terms are compared as if this many further carriers lacked the term, so that
 * one of one does not beat nine of ten. */
enum { PRIOR_CARRIERS = 5 };

typedef struct {
  Job *job;
  const Sets *labels;
  const Sets *pairs;
  Sets carriers;
  int n_annotated;
  int *shared[MAX_THREADS]; /* by term: its carriers with the term at hand */
  OwnSupport support;
} Search;

static void choose_own_term(const Search *search, int term, const int *shared,
                            int pair) {
  const int protein = search->pairs->item[pair];
  const int *const own = set_items(search->labels, protein);
  const int64_t with_term = set_size(&search->carriers, term);
  const int64_t annotated_others = search->n_annotated - 1;
  double best = 0;
  int chosen = -1;
  for (int k = 0; k < set_size(search->labels, protein); k++) {
    if (own[k] == term) {
      chosen = -1;
      break;
    }
    const int others = set_size(&search->carriers, own[k]) - 1;
    const bool likelier =
        shared[own[k]] * annotated_others > with_term * others;
    const double share = shared[own[k]] / ((double)others + PRIOR_CARRIERS);
    if (likelier && share > best) {
      best = share;
      chosen = own[k];
    }
  }
  search->support.term[pair] = chosen;
  if (chosen >= 0) {
    search->support.share[pair] =
        shared[chosen] / (set_size(&search->carriers, chosen) - 1.0);
  }
}

static void explain_term(void *context, int term, int worker) {
  const Search *const search = context;
  const Sets *const labels = search->labels;
  const Sets *const pairs = search->pairs;
  job_advance(search->job, 1);
  if (set_size(pairs, term) == 0) {
    return;
  }
  int *const shared = search->shared[worker];
  memset(shared, 0, (size_t)pairs->n * sizeof *shared);
  for (int k = 0; k < set_size(&search->carriers, term); k++) {
    const int q = set_items(&search->carriers, term)[k];
    for (int j = labels->start[q]; j < labels->start[q + 1]; j++) {
      shared[labels->item[j]]++;
    }
  }
  for (int pair = pairs->start[term]; pair < pairs->start[term + 1]; pair++) {
    choose_own_term(search, term, shared, pair);
  }
}

OwnSupport find_own_support(Job *job, const Sets *labels, const Sets *pairs) {
  const int n_pairs = pairs->start[pairs->n];
  Search search = {.job = job,
                   .labels = labels,
                   .pairs = pairs,
                   .carriers = sets_transpose(job, labels, pairs->n),
                   .support = {.term = NEW(job, int, n_pairs),
                               .share = NEW(job, double, n_pairs)}};
  for (int p = 0; p < labels->n; p++) {
    search.n_annotated += set_size(labels, p) > 0;
  }
  for (int worker = 0; worker < job->threads; worker++) {
    search.shared[worker] = NEW(job, int, pairs->n);
  }
  job_stage(job, "Comparing own terms", pairs->n);
  parallel_for(job, pairs->n, explain_term, &search);
  return search.support;
}
