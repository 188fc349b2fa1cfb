#include "detect/leiden.h"
#include "r/detection.h"

#include <limits.h>

typedef struct {
  DetectionCall base;
  LeidenSettings settings;
} LeidenCall;

static void compute(Job *job, void *context) {
  const LeidenCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->base.edges);
  leiden_sweep(job, &graph, call->settings, call->base.runs, call->base.n_runs);
}

SEXP r_leiden(SEXP args, SEXP control) {
  LeidenCall call = {.base = read_detection(args)};
  call.settings =
      (LeidenSettings){.model = read_model(args),
                       .iterations = read_int(args, "iterations", 0, INT_MAX),
                       .size = call.base.size};
  return run_job(control, compute, collect_runs, &call);
}
