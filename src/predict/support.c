#include "predict/support.h"
#include "base/parallel.h"

typedef struct {
  Job *job;
  const Evidence *evidence;
  const Sets *pairs;
  Support support;
} Search;

static void count_neighbors(const Search *search, const Focus *focus) {
  const EvidenceInput *const in = &search->evidence->in;
  const int first = search->pairs->start[focus->protein];
  for (int k = 0; k < set_size(&in->neighbors, focus->protein); k++) {
    const int neighbor = set_items(&in->neighbors, focus->protein)[k];
    const int *const labels = set_items(&in->labels, neighbor);
    const int n =
        neighbor == focus->protein ? 0 : set_size(&in->labels, neighbor);
    for (int j = 0; j < n; j++) {
      if (focus->slot[labels[j]]) {
        const int pair = first + focus->slot[labels[j]] - 1;
        const int earlier = search->support.votes[pair]++;
        if (earlier < N_SUPPORTERS) {
          search->support.supporter[earlier][pair] = neighbor;
        }
      }
    }
  }
}

static void support_protein(void *context, int protein, int worker) {
  const Search *const search = context;
  const int first = search->pairs->start[protein];
  const int n = set_size(search->pairs, protein);
  job_advance(search->job, 1);
  if (n == 0) {
    return;
  }
  Focus *const focus = focus_begin(search->evidence, protein, worker);
  for (int c = 0; c < n; c++) {
    focus_add(focus, search->pairs->item[first + c]);
    for (int w = 0; w < N_SUPPORTERS; w++) {
      search->support.supporter[w][first + c] = -1;
    }
  }
  count_neighbors(search, focus);
  choose_modules(search->evidence, focus);
  for (int c = 0; c < n; c++) {
    search->support.module[first + c] = focus->candidate[c].module;
    search->support.module_p[first + c] = focus->candidate[c].module_p;
  }
  focus_end(search->evidence, focus);
}

Support find_support(Job *job, const Evidence *evidence, const Sets *pairs) {
  const int total = pairs->start[pairs->n];
  Search search = {job,
                   evidence,
                   pairs,
                   {.votes = NEW(job, int, total),
                    .module = NEW(job, int, total),
                    .module_p = NEW(job, double, total)}};
  for (int w = 0; w < N_SUPPORTERS; w++) {
    search.support.supporter[w] = NEW(job, int, total);
  }
  job_stage(job, "Finding support", pairs->n);
  parallel_for(job, pairs->n, support_protein, &search);
  return search.support;
}
