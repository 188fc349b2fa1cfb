#include "judge/enrichment.h"
#include "r/bridge.h"

#include <limits.h>

typedef struct {
  EnrichmentInput input;
  const Enriched *results;
} EnrichmentCall;

static void compute(Job *job, void *context) {
  EnrichmentCall *const call = context;
  call->results = enrich_modules(job, &call->input);
}

static SEXP add_column(SEXP table, int i, SEXPTYPE type, R_xlen_t rows) {
  return SET_VECTOR_ELT(table, i, Rf_allocVector(type, rows));
}

static SEXP collect(const void *context) {
  const EnrichmentCall *const call = context;
  const int n = call->input.modules.n;
  R_xlen_t rows = 0;
  for (int i = 0; i < n; i++) {
    rows += call->results[i].n;
  }
  const char *names[] = {"module", "term", "count", "p.value", "FDR", ""};
  SEXP table = PROTECT(Rf_mkNamed(VECSXP, names));
  int *const module = INTEGER(add_column(table, 0, INTSXP, rows));
  int *const term = INTEGER(add_column(table, 1, INTSXP, rows));
  int *const count = INTEGER(add_column(table, 2, INTSXP, rows));
  double *const p = REAL(add_column(table, 3, REALSXP, rows));
  double *const fdr = REAL(add_column(table, 4, REALSXP, rows));
  R_xlen_t row = 0;
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < call->results[i].n; k++, row++) {
      const TermTest test = call->results[i].tests[k];
      module[row] = i + 1;
      term[row] = test.term + 1;
      count[row] = test.count;
      p[row] = test.p;
      fdr[row] = test.fdr;
    }
  }
  UNPROTECT(1);
  return table;
}

SEXP r_enrichment(SEXP args, SEXP control) {
  EnrichmentInput input = {.n_terms = read_int(args, "n_terms", 1, INT_MAX - 1),
                           .max_fdr = read_double(args, "max_fdr", 0, 1)};
  input.labels = read_sets(args, "labels", input.n_terms);
  input.modules = read_sets(args, "modules", input.labels.n);
  EnrichmentCall call = {.input = input};
  return run_job(control, compute, collect, &call);
}
