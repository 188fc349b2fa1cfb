#include "judge/coexpression.h"
#include "predict/correlated.h"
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

static Expression read_expression(SEXP args) {
  SEXP values = field(args, "values");
  if (TYPEOF(values) != REALSXP || !Rf_isMatrix(values)) {
    reject("values");
  }
  return (Expression){REAL_RO(values), Rf_nrows(values), Rf_ncols(values),
                      read_sets(args, "rows", Rf_nrows(values))};
}

SEXP r_coexpression(SEXP args, SEXP control) {
  CoexpressionCall call = {.expression = read_expression(args),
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

typedef struct {
  Expression expression;
  int most;
  Correlated found;
} CorrelatedCall;

static void compute_correlated(Job *job, void *context) {
  CorrelatedCall *const call = context;
  call->found = find_correlated(job, &call->expression, call->most);
}

static SEXP collect_correlated(const void *context) {
  const CorrelatedCall *const call = context;
  const TopK *const best = call->found.best;
  const int n_genes = call->expression.rows.n;
  R_xlen_t n = 0;
  for (int g = 0; g < n_genes; g++) {
    n += best[g].n;
  }
  const char *names[] = {"from", "to", "correlation", "kind", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  int *from = INTEGER(SET_VECTOR_ELT(x, 0, Rf_allocVector(INTSXP, n)));
  int *to = INTEGER(SET_VECTOR_ELT(x, 1, Rf_allocVector(INTSXP, n)));
  double *correlation = REAL(SET_VECTOR_ELT(x, 2, Rf_allocVector(REALSXP, n)));
  SET_VECTOR_ELT(x, 3, write_ints(call->found.kind, n_genes, 0));
  for (int g = 0; g < n_genes; g++) {
    for (int k = 0; k < best[g].n; k++) {
      *from++ = g + 1;
      *to++ = best[g].kept[k].item + 1;
      *correlation++ = best[g].kept[k].score;
    }
  }
  UNPROTECT(1);
  return x;
}

SEXP r_correlated(SEXP args, SEXP control) {
  CorrelatedCall call = {.expression = read_expression(args),
                         .most = read_int(args, "most", 1, 1000)};
  return run_job(control, compute_correlated, collect_correlated, &call);
}
