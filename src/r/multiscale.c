#include "detect/multiscale.h"
#include "r/detection.h"

#include <float.h>

typedef struct {
  DetectionCall base;
  MultiscaleSettings settings;
  ModuleScores found;
} MultiscaleCall;

static void compute(Job *job, void *context) {
  MultiscaleCall *const call = context;
  Graph graph = graph_from_edges(job, &call->base.edges);
  if (!job_stopped(job)) {
    call->found = multiscale(job, &graph, call->settings, call->base.runs);
  }
}

static SEXP collect(const void *context) {
  const MultiscaleCall *const call = context;
  const int n = call->base.runs->modules.n;
  const char *names[] = {"runs", "score", "surprise", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, collect_runs(context));
  SET_VECTOR_ELT(x, 1, write_doubles(call->found.score, n));
  SET_VECTOR_ELT(x, 2, write_doubles(call->found.surprise, n));
  UNPROTECT(1);
  return x;
}

SEXP r_multiscale(SEXP args, SEXP control) {
  MultiscaleCall call = {.base = read_detection(args)};
  if (call.base.n_runs != 1) {
    reject("resolution");
  }
  const double *const powers = read_doubles(args, "powers", 2, 0, 10);
  const double overlap = read_double(args, "overlap", 0, 1);
  call.settings = (MultiscaleSettings){
      .rule = {powers[0], powers[1], read_double(args, "least", 0, DBL_MAX),
               overlap > 0},
      .most_overlap = overlap};
  return run_job(control, compute, collect, &call);
}
