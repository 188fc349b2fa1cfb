#include "judge/enrichment.h"
#include "r/bridge.h"

#include <limits.h>
#include <string.h>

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
                           .keep = (Keep)read_int(args, "keep", 0, KEEP_BY_FDR),
                           .cut = read_double(args, "cut", 0, 1)};
  input.labels = read_sets(args, "labels", input.n_terms);
  input.modules = read_sets(args, "modules", input.labels.n);
  input.fewest = read_ints(args, "fewest", input.modules.n, 1, INT_MAX);
  input.n_strata = read_int(args, "n_strata", 1, INT_MAX);
  input.stratum =
      read_ints(args, "stratum", input.labels.n, 0, input.n_strata - 1);
  for (int i = 0; i < input.modules.n; i++) {
    if (set_size(&input.modules, i) > input.labels.n) {
      reject("modules");
    }
  }
  EnrichmentCall call = {.input = input};
  return run_job(control, compute, collect, &call);
}

typedef struct {
  Sets labels;
  int n_terms;
  Sets modules;
  Sets terms;
  SEXP alone;  /* each protein's text when it is the only one */
  SEXP listed; /* and among others, in UTF-8 */
  const Sets *found;
  int top;
  const int *into;
} MembersCall;

static void find_members(Job *job, void *context) {
  MembersCall *const call = context;
  call->found = members_with_terms(job, &call->labels, call->n_terms,
                                   &call->modules, &call->terms);
}

/* The ids of `n` proteins, separated by bars. */
static SEXP join_members(const MembersCall *call, const int *members, int n,
                         char *text) {
  if (n == 1) {
    return STRING_ELT(call->alone, members[0]);
  }
  int length = 0;
  for (int i = 0; i < n; i++) {
    SEXP id = STRING_ELT(call->listed, members[i]);
    const int bytes = LENGTH(id);
    memcpy(text + length, CHAR(id), (size_t)bytes);
    length += bytes;
    text[length++] = '|';
  }
  return Rf_mkCharLenCE(text, length - (n > 0), CE_UTF8);
}

static SEXP collect_members(const void *context) {
  const MembersCall *const call = context;
  size_t longest = 1;
  for (int i = 0; i < call->labels.n; i++) {
    longest += (size_t)LENGTH(STRING_ELT(call->listed, i)) + 1;
  }
  if (longest > INT_MAX) {
    reject("listed");
  }
  char *const text = R_alloc(longest, 1);
  SEXP x = PROTECT(Rf_allocVector(STRSXP, call->terms.start[call->terms.n]));
  R_xlen_t row = 0;
  for (int m = 0; m < call->modules.n; m++) {
    const Sets *const found = &call->found[m];
    for (int i = 0; i < found->n; i++) {
      SET_STRING_ELT(
          x, row++,
          join_members(call, set_items(found, i), set_size(found, i), text));
    }
    R_CheckUserInterrupt();
  }
  UNPROTECT(1);
  return x;
}

static SEXP read_strings(SEXP args, const char *name, int n) {
  SEXP x = field(args, name);
  if (TYPEOF(x) != STRSXP || XLENGTH(x) != n) {
    reject(name);
  }
  return x;
}

static MembersCall read_members_call(SEXP args) {
  MembersCall call = {.n_terms = read_int(args, "n_terms", 1, INT_MAX - 2)};
  call.labels = read_sets(args, "labels", call.n_terms);
  call.modules = read_sets(args, "modules", call.labels.n);
  call.terms = read_sets(args, "terms", call.n_terms);
  if (call.terms.n != call.modules.n) {
    reject("terms");
  }
  return call;
}

SEXP r_term_members(SEXP args, SEXP control) {
  MembersCall call = read_members_call(args);
  call.alone = read_strings(args, "alone", call.labels.n);
  call.listed = read_strings(args, "listed", call.labels.n);
  return run_job(control, find_members, collect_members, &call);
}

static void fold(Job *job, void *context) {
  MembersCall *const call = context;
  find_members(job, call);
  call->into =
      fold_terms(job, call->found, &call->terms, call->labels.n, call->top);
}

/* For each test, the row of the one that stands for it, or NA. */
static SEXP collect_folds(const void *context) {
  const MembersCall *const call = context;
  const int *const start = call->terms.start;
  SEXP x = Rf_allocVector(INTSXP, start[call->terms.n]);
  int *const row = INTEGER(x);
  for (int m = 0; m < call->terms.n; m++) {
    for (int i = start[m]; i < start[m + 1]; i++) {
      row[i] = call->into[i] < 0 ? NA_INTEGER : start[m] + call->into[i] + 1;
    }
  }
  return x;
}

SEXP r_fold_terms(SEXP args, SEXP control) {
  MembersCall call = read_members_call(args);
  call.top = read_int(args, "top", 1, INT_MAX);
  return run_job(control, fold, collect_folds, &call);
}
