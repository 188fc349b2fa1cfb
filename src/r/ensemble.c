#include "predict/ensemble.h"
#include "r/bridge.h"

#include <limits.h>
#include <string.h>

typedef struct {
  EdgeList edges;
  Sets modules;
  const int *module_size;
  Kinship kinship;
} KinshipCall;

static void compute_kinship(Job *job, void *context) {
  KinshipCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  call->kinship = find_kinship(job, &graph, &call->modules, call->module_size);
}

/* R has no floats, so the closeness travels as bytes. */
static SEXP collect_kinship(const void *context) {
  const Kinship *const kinship = &((const KinshipCall *)context)->kinship;
  const size_t bytes =
      sizeof(Closeness) * (size_t)kinship->kin.start[kinship->kin.n];
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"kin", "bytes", ""}));
  SET_VECTOR_ELT(x, 0, write_sets(&kinship->kin));
  SEXP raw = SET_VECTOR_ELT(x, 1, Rf_allocVector(RAWSXP, (R_xlen_t)bytes));
  if (bytes > 0) {
    memcpy(RAW(raw), kinship->closeness, bytes);
  }
  UNPROTECT(1);
  return x;
}

SEXP r_kinship(SEXP args, SEXP control) {
  const int n_modules = field_length(args, "sizes");
  KinshipCall call = {.edges = read_edges(args),
                      .modules = read_sets(args, "modules", n_modules),
                      .module_size =
                          read_ints(args, "sizes", n_modules, 1, INT_MAX)};
  if (call.modules.n != call.edges.n_proteins ||
      call.modules.n > INT_MAX / 2 / MOST_KIN) {
    reject("modules");
  }
  return run_job(control, compute_kinship, collect_kinship, &call);
}

typedef struct {
  Electorate electorate;
  const int *visible;
  const int *rows;
  int n_rows;
  Forecast forecast;
} EnsembleCall;

static void compute_forecast(Job *job, void *context) {
  EnsembleCall *const call = context;
  call->forecast = ensemble_predict(job, &call->electorate, call->visible,
                                    call->rows, call->n_rows);
}

static SEXP collect_forecast(const void *context) {
  const EnsembleCall *const call = context;
  const Forecast *const forecast = &call->forecast;
  R_xlen_t n = 0;
  for (int r = 0; r < call->n_rows; r++) {
    n += forecast->n_scored[r];
  }
  const char *names[] = {"size", "term", "score", "importance", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_ints(forecast->n_scored, call->n_rows, 0));
  int *term = INTEGER(SET_VECTOR_ELT(x, 1, Rf_allocVector(INTSXP, n)));
  double *score = REAL(SET_VECTOR_ELT(x, 2, Rf_allocVector(REALSXP, n)));
  SET_VECTOR_ELT(x, 3, write_doubles(forecast->importance, EVIDENCE_FEATURES));
  for (int r = 0; r < call->n_rows; r++) {
    const size_t first = (size_t)r * (size_t)forecast->stride;
    for (int k = 0; k < forecast->n_scored[r]; k++) {
      *term++ = forecast->term[first + k] + 1;
      *score++ = forecast->score[first + k];
    }
  }
  UNPROTECT(1);
  return x;
}

SEXP r_ensemble(SEXP args, SEXP control) {
  const int n = field_length(args, "visible");
  const int n_terms = read_int(args, "n_terms", 0, INT_MAX / 2);
  const int n_rows = field_length(args, "rows");
  EnsembleCall call = {
      .electorate = {.kinship = {.kin = read_sets(args, "related", n)},
                     .degree = read_ints(args, "degree", n, 0, INT_MAX),
                     .terms = read_sets(args, "terms", n_terms),
                     .ancestors = read_sets(args, "ancestors", n_terms)},
      .visible = read_ints(args, "visible", n, 0, 1),
      .rows = read_ints(args, "rows", n_rows, 0, n - 1),
      .n_rows = n_rows};
  Electorate *const electorate = &call.electorate;
  const Sets *const kin = &electorate->kinship.kin;
  SEXP bytes = field(args, "bytes");
  if (kin->n != n || electorate->terms.n != n ||
      electorate->ancestors.n != n_terms || TYPEOF(bytes) != RAWSXP ||
      (size_t)XLENGTH(bytes) != sizeof(Closeness) * (size_t)kin->start[n]) {
    reject("related");
  }
  electorate->kinship.closeness = (const void *)RAW(bytes);
  return run_job(control, compute_forecast, collect_forecast, &call);
}
