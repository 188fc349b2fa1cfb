#include "detect/bigclam.h"
#include "r/detection.h"

typedef struct {
  DetectionCall base;
  const Row *rows;
} BigclamCall;

static void compute(Job *job, void *context) {
  BigclamCall *const call = context;
  Graph graph = graph_from_edges(job, &call->base.edges);
  call->rows = bigclam_sweep(job, &graph, call->base.size, call->base.runs,
                             call->base.n_runs);
}

/* A matrix with a column (node, column of F, strength) for each affiliation. */
static SEXP write_affiliations(const Row *rows, int n_nodes) {
  int n = 0;
  for (int v = 0; v < n_nodes; v++) {
    n += rows[v].n;
  }
  SEXP matrix = Rf_allocMatrix(REALSXP, 3, n);
  double *cell = REAL(matrix);
  for (int v = 0; v < n_nodes; v++) {
    for (int i = 0; i < rows[v].n; i++) {
      *cell++ = v + 1;
      *cell++ = rows[v].entry[i].column + 1;
      *cell++ = rows[v].entry[i].strength;
    }
  }
  return matrix;
}

static SEXP collect(const void *context) {
  const BigclamCall *const call = context;
  const int n_nodes = call->rows ? call->base.edges.n_nodes : 0;
  const char *names[] = {"runs", "affiliations", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(result, 0, collect_runs(context));
  SET_VECTOR_ELT(result, 1, write_affiliations(call->rows, n_nodes));
  UNPROTECT(1);
  return result;
}

SEXP r_bigclam(SEXP args, SEXP control) {
  BigclamCall call = {.base = read_detection(args)};
  return run_job(control, compute, collect, &call);
}
