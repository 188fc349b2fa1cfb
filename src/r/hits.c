#include "judge/hits.h"
#include "r/bridge.h"

#include <limits.h>

typedef struct {
  HitInput input;
  const double *p;
} HitCall;

static void compute(Job *job, void *context) {
  HitCall *const call = context;
  call->p = hit_p_values(job, &call->input);
}

static SEXP collect(const void *context) {
  const HitCall *const call = context;
  return write_doubles(call->p, call->input.modules.n);
}

SEXP r_hits(SEXP args, SEXP control) {
  const int n = field_length(args, "score");
  const int n_strata = read_int(args, "n_strata", 0, n);
  if (n > INT_MAX / (HIGHEST_SCORE + 1)) {
    reject("score");
  }
  HitCall call = {
      .input = {.modules = read_sets(args, "modules", n),
                .n_genes = n,
                .score = read_ints(args, "score", n, 0, HIGHEST_SCORE),
                .stratum = read_ints(args, "stratum", n, 0, n_strata - 1),
                .n_strata = n_strata}};
  return run_job(control, compute, collect, &call);
}
