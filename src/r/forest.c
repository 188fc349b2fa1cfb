#include "predict/forest.h"
#include "r/bridge.h"

#include <limits.h>

/* From a list with a raw vector for each feature. */
static BinnedRows read_bins(SEXP args, const char *name) {
  SEXP columns = field(args, name);
  if (TYPEOF(columns) != VECSXP || XLENGTH(columns) != N_FEATURES) {
    reject(name);
  }
  const R_xlen_t n = Rf_xlength(VECTOR_ELT(columns, 0));
  BinnedRows rows = {.n = (int)n};
  for (int f = 0; f < N_FEATURES; f++) {
    SEXP column = VECTOR_ELT(columns, f);
    if (TYPEOF(column) != RAWSXP || XLENGTH(column) != n || n > INT_MAX / 2) {
      reject(name);
    }
    rows.bin[f] = RAW(column);
  }
  return rows;
}

typedef struct {
  BinnedRows examples;
  const int *truth;
  int n_trees;
  BinnedRows asked;
  const Forest *forest;
  const double *score;
} ForestCall;

static void compute_forest(Job *job, void *context) {
  ForestCall *const call = context;
  call->forest = forest_grow(job, &call->examples, call->truth, call->n_trees);
  call->score = forest_predict(job, call->forest, &call->asked);
}

static SEXP collect_forest(const void *context) {
  const ForestCall *const call = context;
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"score", "gain", ""}));
  SET_VECTOR_ELT(x, 0, write_doubles(call->score, call->asked.n));
  SET_VECTOR_ELT(x, 1,
                 write_doubles(forest_importance(call->forest), N_FEATURES));
  UNPROTECT(1);
  return x;
}

/* Grows a forest on the `examples`, and scores the `asked` rows. */
SEXP r_forest(SEXP args, SEXP control) {
  ForestCall call = {.examples = read_bins(args, "examples"),
                     .n_trees = read_int(args, "trees", 1, INT_MAX),
                     .asked = read_bins(args, "asked")};
  if (call.examples.n < 1 || call.examples.n > MOST_FOREST_EXAMPLES) {
    reject("examples");
  }
  call.truth = read_ints(args, "truth", call.examples.n, 0, 1);
  return run_job(control, compute_forest, collect_forest, &call);
}
