#include "predict/candidates.h"
#include "predict/own_support.h"
#include "predict/support.h"
#include "r/bridge.h"

#include <limits.h>

static Sets read_n_sets(SEXP args, const char *name, int n, int n_items) {
  const Sets sets = read_sets(args, name, n_items);
  if (sets.n != n) {
    reject(name);
  }
  return sets;
}

static EvidenceInput read_evidence(SEXP args) {
  const int n = field_length(args, "annotated");
  EvidenceInput input = {.n_terms = read_int(args, "n_terms", 0, INT_MAX / 2)};
  input.annotated = read_ints(args, "annotated", n, 0, 1);
  input.labels = read_n_sets(args, "labels", n, input.n_terms);
  input.neighbors = read_n_sets(args, "neighbors", n, n);
  input.modules = read_sets(args, "modules", n);
  for (int i = 0; i < n; i++) {
    if (set_size(&input.labels, i) > 0 && !input.annotated[i]) {
      reject("labels");
    }
  }
  return input;
}

typedef struct {
  EvidenceInput input;
  CandidateQuery query;
  CandidateTable table;
} CandidateCall;

static void compute_candidates(Job *job, void *context) {
  CandidateCall *const call = context;
  const Evidence evidence = evidence_new(job, &call->input);
  call->table = find_candidates(job, &evidence, &call->query);
}

static SEXP collect_candidates(const void *context) {
  const CandidateTable *const table = &((const CandidateCall *)context)->table;
  SEXP x =
      PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"terms", "columns", ""}));
  SET_VECTOR_ELT(x, 0, write_sets(&table->terms));
  SEXP columns = SET_VECTOR_ELT(x, 1, Rf_allocVector(VECSXP, N_FEATURES));
  for (int f = 0; f < N_FEATURES; f++) {
    if (table->column[f]) {
      SET_VECTOR_ELT(
          columns, f,
          write_doubles(table->column[f], table->terms.start[table->terms.n]));
    }
  }
  UNPROTECT(1);
  return x;
}

SEXP r_candidates(SEXP args, SEXP control) {
  CandidateCall call = {.input = read_evidence(args)};
  const int n_rows = field_length(args, "rows");
  call.query = (CandidateQuery){
      .n_rows = n_rows,
      .rows = read_ints(args, "rows", n_rows, 0, call.input.labels.n - 1),
      .asked = read_ints(args, "asked", call.input.n_terms, 0, 1),
      .wanted = read_ints(args, "wanted", N_FEATURES, 0, 1),
      .most = read_double(args, "most", 0, R_PosInf)};
  return run_job(control, compute_candidates, collect_candidates, &call);
}

typedef struct {
  EvidenceInput input;
  EdgeList edges;
  Sets pairs;
  double p_value;
  Support support;
} SupportCall;

static void compute_support(Job *job, void *context) {
  SupportCall *const call = context;
  const Evidence evidence = evidence_new(job, &call->input);
  const Graph graph = graph_from_edges(job, &call->edges);
  call->support =
      find_support(job, &evidence, &graph, &call->pairs, call->p_value);
}

static SEXP collect_support(const void *context) {
  const SupportCall *const call = context;
  const int n = call->pairs.start[call->pairs.n];
  SEXP x =
      PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"direct", "distant", "module",
                                                  "supporters", ""}));
  SET_VECTOR_ELT(x, 0, write_ints(call->support.direct, n, 0));
  SET_VECTOR_ELT(x, 1, write_ints(call->support.distant, n, 0));
  SET_VECTOR_ELT(x, 2, write_ints(call->support.module, n, 1));
  SEXP supporters = SET_VECTOR_ELT(x, 3, Rf_allocVector(VECSXP, N_SUPPORTERS));
  for (int w = 0; w < N_SUPPORTERS; w++) {
    SET_VECTOR_ELT(
        supporters, w,
        write_ints(call->support.supporter[w], call->support.n_supported, 1));
  }
  UNPROTECT(1);
  return x;
}

SEXP r_support(SEXP args, SEXP control) {
  SupportCall call = {.input = read_evidence(args),
                      .edges = read_edges(args),
                      .p_value = read_double(args, "p_value", 0, 1)};
  if (call.edges.n_proteins != call.input.labels.n) {
    reject("graph");
  }
  call.pairs =
      read_n_sets(args, "pairs", call.input.labels.n, call.input.n_terms);
  return run_job(control, compute_support, collect_support, &call);
}

typedef struct {
  Sets labels;
  Sets pairs;
  OwnSupport support;
} OwnSupportCall;

static void compute_own_support(Job *job, void *context) {
  OwnSupportCall *const call = context;
  call->support = find_own_support(job, &call->labels, &call->pairs);
}

static SEXP collect_own_support(const void *context) {
  const OwnSupportCall *const call = context;
  const int n = call->pairs.start[call->pairs.n];
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"term", "share", ""}));
  SET_VECTOR_ELT(x, 0, write_ints(call->support.term, n, 1));
  SET_VECTOR_ELT(x, 1, write_doubles(call->support.share, n));
  UNPROTECT(1);
  return x;
}

SEXP r_own_support(SEXP args, SEXP control) {
  const int n_terms = read_int(args, "n_terms", 0, INT_MAX / 2);
  OwnSupportCall call = {.labels = read_sets(args, "labels", n_terms)};
  call.pairs = read_n_sets(args, "pairs", n_terms, call.labels.n);
  return run_job(control, compute_own_support, collect_own_support, &call);
}
