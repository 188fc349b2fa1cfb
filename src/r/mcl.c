#include "detect/mcl.h"
#include "r/detection.h"

static void compute(Job *job, void *context) {
  const DetectionCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  mcl_sweep(job, &graph, call->size, call->runs, call->n_runs);
}

SEXP r_mcl(SEXP args, SEXP control) {
  DetectionCall call = read_detection(args);
  read_doubles(args, "resolution", call.n_runs, 1.01, 30);
  return run_job(control, compute, collect_runs, &call);
}
