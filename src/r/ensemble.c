#include "predict/ensemble.h"
#include "r/bridge.h"

#include <limits.h>
#include <string.h>

typedef struct {
  EdgeList edges;
  Sets modules;
  const int *module_size;
  Nearest nearest;
} NearestCall;

static void compute_nearest(Job *job, void *context) {
  NearestCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  call->nearest = find_nearest(job, &graph, &call->modules, call->module_size);
}

/* R holds a vector for each ClosenessMeasure, with a value for each pair. */
static const char *measure_names[CLOSENESS_MEASURES + 1] = {
    "overlap",  "closest",   "direct",  "confirmed", "specific",
    "two.step", "diffusion", "modules", ""};

/* Doubles would take twice the memory, so a value is a float in an R integer,
 * as in the package float. From 0 to this one, they are finite. */
enum { LARGEST_FLOAT = 0x7f7fffff };
_Static_assert(sizeof(float) == sizeof(int), "a float must fit an integer");

static SEXP collect_nearest(const void *context) {
  const Nearest *const nearest = &((const NearestCall *)context)->nearest;
  const int n = nearest->proteins.start[nearest->proteins.n];
  SEXP x = PROTECT(
      Rf_mkNamed(VECSXP, (const char *[]){"proteins", "closeness", ""}));
  SET_VECTOR_ELT(x, 0, write_sets(&nearest->proteins));
  SEXP measures = SET_VECTOR_ELT(x, 1, Rf_mkNamed(VECSXP, measure_names));
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    int *const values =
        INTEGER(SET_VECTOR_ELT(measures, m, Rf_allocVector(INTSXP, n)));
    for (int k = 0; k < n; k++) {
      memcpy(&values[k], &nearest->closeness[k].by[m], sizeof(float));
    }
  }
  UNPROTECT(1);
  return x;
}

SEXP r_nearest(SEXP args, SEXP control) {
  const int n_modules = field_length(args, "sizes");
  NearestCall call = {.edges = read_edges(args),
                      .modules = read_sets(args, "modules", n_modules),
                      .module_size =
                          read_ints(args, "sizes", n_modules, 1, INT_MAX)};
  if (call.modules.n != call.edges.n_proteins ||
      call.modules.n > INT_MAX / 2 / MOST_NEAREST) {
    reject("modules");
  }
  return run_job(control, compute_nearest, collect_nearest, &call);
}

typedef struct {
  VoteInput input;
  const int *visible;
  const int *rows;
  int n_rows;
  Predictions predictions;
} EnsembleCall;

static void compute_predictions(Job *job, void *context) {
  EnsembleCall *const call = context;
  call->predictions = ensemble_predict(job, &call->input, call->visible,
                                       call->rows, call->n_rows);
}

static SEXP collect_predictions(const void *context) {
  const EnsembleCall *const call = context;
  const Predictions *const predictions = &call->predictions;
  R_xlen_t n = 0;
  for (int r = 0; r < call->n_rows; r++) {
    n += predictions->n_scored[r];
  }
  const char *names[] = {"size", "term", "score", "importance", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_ints(predictions->n_scored, call->n_rows, 0));
  int *term = INTEGER(SET_VECTOR_ELT(x, 1, Rf_allocVector(INTSXP, n)));
  double *score = REAL(SET_VECTOR_ELT(x, 2, Rf_allocVector(REALSXP, n)));
  SET_VECTOR_ELT(x, 3,
                 write_doubles(predictions->importance, EVIDENCE_FEATURES));
  for (int r = 0; r < call->n_rows; r++) {
    const size_t first = (size_t)r * (size_t)predictions->stride;
    for (int k = 0; k < predictions->n_scored[r]; k++) {
      *term++ = predictions->term[first + k] + 1;
      *score++ = predictions->score[first + k];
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
      .input = {.nearest = read_sets(args, "related", n),
                .degree = read_ints(args, "degree", n, 0, INT_MAX),
                .terms = read_sets(args, "terms", n_terms),
                .ancestors = read_sets(args, "ancestors", n_terms)},
      .visible = read_ints(args, "visible", n, 0, 1),
      .rows = read_ints(args, "rows", n_rows, 0, n - 1),
      .n_rows = n_rows};
  VoteInput *const input = &call.input;
  if (input->nearest.n != n || input->terms.n != n ||
      input->ancestors.n != n_terms) {
    reject("related");
  }
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    input->closeness[m] =
        (const void *)read_ints(field(args, "closeness"), measure_names[m],
                                input->nearest.start[n], 0, LARGEST_FLOAT);
  }
  return run_job(control, compute_predictions, collect_predictions, &call);
}
