#include "predict/thresholds.h"
#include "r/bridge.h"

#include <float.h>
#include <limits.h>

typedef struct {
  RankedPairs pairs;
  double *sums[THRESHOLD_SUMS];
} ThresholdsCall;

static void compute(Job *job, void *context) {
  ThresholdsCall *const call = context;
  sum_to_thresholds(job, &call->pairs, call->sums);
}

static SEXP collect(const void *context) {
  const ThresholdsCall *const call = context;
  const char *names[THRESHOLD_SUMS + 1] = {
      "hits", "covered", "precision", "recall", "found", "wrong", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  for (int s = 0; s < THRESHOLD_SUMS; s++) {
    SET_VECTOR_ELT(x, s,
                   write_doubles(call->sums[s], call->pairs.n_thresholds));
  }
  UNPROTECT(1);
  return x;
}

SEXP r_thresholds(SEXP args, SEXP control) {
  const int n = field_length(args, "truth");
  const int n_thresholds = field_length(args, "ends");
  const int n_proteins = field_length(args, "sizes");
  const int n_terms = field_length(args, "information");
  ThresholdsCall call = {
      .pairs = {.protein = read_ints(args, "protein", n, 0, n_proteins - 1),
                .term = read_ints(args, "term", n, 0, n_terms - 1),
                .truth = read_ints(args, "truth", n, 0, 1),
                .n_thresholds = n_thresholds,
                .ends = read_ints(args, "ends", n_thresholds, 0, n),
                .n_proteins = n_proteins,
                .n_true = read_ints(args, "sizes", n_proteins, 0, INT_MAX),
                .counted = read_ints(args, "counted", n_proteins, 0, 1),
                .information = read_doubles(args, "information", n_terms,
                                            -DBL_MAX, DBL_MAX)}};
  return run_job(control, compute, collect, &call);
}
