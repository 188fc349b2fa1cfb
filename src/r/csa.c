#include "detect/csa.h"
#include "r/detection.h"

#include <float.h>

typedef struct {
  DetectionCall base;
  CsaSettings settings;
} CsaCall;

static void compute(Job *job, void *context) {
  const CsaCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->base.edges);
  if (!job_stopped(job)) {
    csa_sweep(job, &graph, call->settings, call->base.runs, call->base.n_runs);
  }
}

SEXP r_csa(SEXP args, SEXP control) {
  CsaCall call = {.base = read_detection(args)};
  call.settings =
      (CsaSettings){.model = read_model(args),
                    .bank_size = read_int(args, "bank", 2, 10000),
                    .seconds = read_double(args, "seconds", 0, DBL_MAX),
                    .size = call.base.size};
  return run_job(control, compute, collect_runs, &call);
}
