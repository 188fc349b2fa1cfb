#include "terms/closure.h"
#include "r/bridge.h"

typedef struct {
  Sets sets;
  Sets parents;
  Sets closed;
} ClosureCall;

static void compute(Job *job, void *context) {
  ClosureCall *const call = context;
  call->closed = close_terms(job, &call->sets, &call->parents);
}

static SEXP collect(const void *context) {
  return write_sets(&((const ClosureCall *)context)->closed);
}

SEXP r_close_terms(SEXP args, SEXP control) {
  const int n_terms = field_length(field(args, "parents"), "start") - 1;
  ClosureCall call = {.parents = read_sets(args, "parents", n_terms)};
  call.sets = read_sets(args, "sets", n_terms);
  return run_job(control, compute, collect, &call);
}
