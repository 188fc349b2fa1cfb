#include "judge/coexpression.h"
#include "r/background_walks.h"

/* Scores the "modules", or else the background walks. */
typedef struct {
  Expression expression;
  bool walking;
  Sets modules;
  EdgeList edges;
  BackgroundWalks background;
  const int *gene;
  Profiles profiles;
  const double *scores;
} CoexpressionCall;

static void compute(Job *job, void *context) {
  CoexpressionCall *const call = context;
  call->profiles = make_profiles(job, &call->expression);
  if (call->walking) {
    const Graph graph = graph_from_edges(job, &call->edges);
    call->scores = coexpress_walks(job, &call->profiles, call->gene, &graph,
                                   &call->background);
  } else {
    call->scores = coexpress_sets(job, &call->profiles, &call->modules);
  }
}

static SEXP collect(const void *context) {
  const CoexpressionCall *const call = context;
  const R_xlen_t n = call->walking
                         ? (R_xlen_t)call->background.n * call->background.walks
                         : call->modules.n;
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"score", "kind", ""}));
  SET_VECTOR_ELT(x, 0, write_doubles(call->scores, n));
  SET_VECTOR_ELT(x, 1,
                 write_ints(call->profiles.kind, call->expression.rows.n, 0));
  UNPROTECT(1);
  return x;
}

SEXP r_coexpression(SEXP args, SEXP control) {
  SEXP values = field(args, "values");
  if (TYPEOF(values) != REALSXP || !Rf_isMatrix(values)) {
    reject("values");
  }
  CoexpressionCall call = {
      .expression = {REAL_RO(values), Rf_nrows(values), Rf_ncols(values),
                     read_sets(args, "rows", Rf_nrows(values))},
      .walking = field(args, "graph") != R_NilValue};
  const int n_genes = call.expression.rows.n;
  if (call.walking) {
    call.edges = read_edges(args);
    call.background = read_background_walks(args, call.edges.n_proteins);
    call.gene = read_ints(args, "gene", call.edges.n_proteins, -1, n_genes - 1);
  } else {
    call.modules = read_sets(args, "modules", n_genes);
  }
  return run_job(control, compute, collect, &call);
}
