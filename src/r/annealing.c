#include "detect/annealing.h"
#include "r/detection.h"

typedef struct {
  DetectionCall base;
  AnnealingSettings settings;
} AnnealingCall;

static void compute(Job *job, void *context) {
  const AnnealingCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->base.edges);
  if (!job_stopped(job)) {
    annealing_sweep(job, &graph, call->settings, call->base.runs,
                    call->base.n_runs);
  }
}

SEXP r_annealing(SEXP args, SEXP control) {
  AnnealingCall call = {.base = read_detection(args)};
  call.settings = (AnnealingSettings){
      .model = read_model(args),
      .cooling = read_double(args, "cooling", 0.1, 0.99999),
      .moves = read_double(args, "moves", 0, 1000),
      .collective = read_double(args, "collective", 0, 1000),
      .size = call.base.size};
  return run_job(control, compute, collect_runs, &call);
}
