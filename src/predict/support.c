#include "predict/support.h"
#include "base/parallel.h"

typedef struct {
  Job *job;
  const Evidence *evidence;
  const Sets *pairs;
  Support support;
} Inquiry;

static void hear_neighbors(const Inquiry *inquiry, const Focus *focus) {
  const EvidenceInput *const in = &inquiry->evidence->in;
  const int first = inquiry->pairs->start[focus->protein];
  for (int k = 0; k < set_size(&in->neighbors, focus->protein); k++) {
    const int neighbor = set_items(&in->neighbors, focus->protein)[k];
    const int *const labels = set_items(&in->labels, neighbor);
    const int n =
        neighbor == focus->protein ? 0 : set_size(&in->labels, neighbor);
    for (int j = 0; j < n; j++) {
      if (focus->slot[labels[j]]) {
        const int pair = first + focus->slot[labels[j]] - 1;
        const int earlier = inquiry->support.votes[pair]++;
        if (earlier < N_WITNESSES) {
          inquiry->support.witness[earlier][pair] = neighbor;
        }
      }
    }
  }
}

static void support_protein(void *context, int protein, int worker) {
  const Inquiry *const inquiry = context;
  const int first = inquiry->pairs->start[protein];
  const int n = set_size(inquiry->pairs, protein);
  job_advance(inquiry->job, 1);
  if (n == 0) {
    return;
  }
  Focus *const focus = focus_begin(inquiry->evidence, protein, worker);
  for (int c = 0; c < n; c++) {
    focus_add(focus, inquiry->pairs->item[first + c]);
    for (int w = 0; w < N_WITNESSES; w++) {
      inquiry->support.witness[w][first + c] = -1;
    }
  }
  hear_neighbors(inquiry, focus);
  choose_modules(inquiry->evidence, focus);
  for (int c = 0; c < n; c++) {
    inquiry->support.module[first + c] = focus->candidate[c].module;
    inquiry->support.module_p[first + c] = focus->candidate[c].module_p;
  }
  focus_end(inquiry->evidence, focus);
}

Support find_support(Job *job, const Evidence *evidence, const Sets *pairs) {
  const int total = pairs->start[pairs->n];
  Inquiry inquiry = {job,
                     evidence,
                     pairs,
                     {.votes = NEW(job, int, total),
                      .module = NEW(job, int, total),
                      .module_p = NEW(job, double, total)}};
  for (int w = 0; w < N_WITNESSES; w++) {
    inquiry.support.witness[w] = NEW(job, int, total);
  }
  job_stage(job, "Finding support", pairs->n);
  parallel_for(job, pairs->n, support_protein, &inquiry);
  return inquiry.support;
}
