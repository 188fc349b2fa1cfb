#include "r/detection.h"

#include <float.h>
#include <limits.h>

DetectionCall read_detection(SEXP args) {
  const int *const size = read_ints(args, "size", 2, 0, INT_MAX);
  const int n = field_length(args, "resolution");
  const double *const resolution =
      read_doubles(args, "resolution", n, 0, DBL_MAX);
  const int *const replicate = read_ints(args, "replicate", n, 0, INT_MAX);
  const DetectionCall call = {.edges = read_edges(args),
                              .size = {size[0], size[1]},
                              .n_runs = n,
                              .runs = (Run *)R_alloc(n + 1, sizeof(Run))};
  for (int i = 0; i < n; i++) {
    call.runs[i] =
        (Run){.resolution = resolution[i], .replicate = replicate[i]};
  }
  return call;
}

Model read_model(SEXP args) {
  return read_int(args, "potts", 0, 1) ? MODEL_POTTS : MODEL_MODULARITY;
}

SEXP collect_runs(const void *context) {
  const DetectionCall *const call = context;
  const char *names[] = {"resolution", "quality", "found",
                         "modules",    "trace",   ""};
  SEXP runs = PROTECT(Rf_allocVector(VECSXP, call->n_runs));
  for (int i = 0; i < call->n_runs; i++) {
    const Run *const run = &call->runs[i];
    const Sets modules = sets_built(&run->modules);
    SEXP x = SET_VECTOR_ELT(runs, i, Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(x, 0, Rf_ScalarReal(run->resolution));
    SET_VECTOR_ELT(x, 1, Rf_ScalarReal(run->quality));
    SET_VECTOR_ELT(x, 2, Rf_ScalarInteger(run->n_found));
    SET_VECTOR_ELT(x, 3, write_sets(&modules));
    SET_VECTOR_ELT(x, 4, write_doubles(run->trace, run->n_steps));
  }
  UNPROTECT(1);
  return runs;
}
