#include "detect/link.h"
#include "r/detection.h"

typedef struct {
  DetectionCall base;
  LinkSettings settings;
} LinkCall;

static void compute(Job *job, void *context) {
  const LinkCall *const call = context;
  link_sweep(job, &call->base.edges, call->settings, call->base.runs,
             call->base.n_runs);
}

SEXP r_link(SEXP args, SEXP control) {
  LinkCall call = {.base = read_detection(args)};
  call.settings = (LinkSettings){.densest = read_int(args, "densest", 0, 1),
                                 .size = call.base.size};
  return run_job(control, compute, collect_runs, &call);
}
