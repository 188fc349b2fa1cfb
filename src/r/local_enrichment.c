#include "judge/local_enrichment.h"
#include "r/bridge.h"

#include <limits.h>

typedef struct {
  EdgeList edges;
  LocalEnrichmentInput input;
  LocalCounts result;
} LocalEnrichmentCall;

static void compute(Job *job, void *context) {
  LocalEnrichmentCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  call->result = local_enrichment(job, &graph, &call->input);
}

static SEXP collect(const void *context) {
  const LocalEnrichmentCall *const call = context;
  const Sets *const tested = &call->input.tested;
  const char *names[] = {"usable", "matched", "sum", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_ints(call->result.usable, tested->n, 0));
  SET_VECTOR_ELT(x, 1,
                 write_ints(call->result.matched, tested->start[tested->n], 0));
  SET_VECTOR_ELT(x, 2,
                 write_doubles(call->result.sum, tested->start[tested->n]));
  UNPROTECT(1);
  return x;
}

SEXP r_local_enrichment(SEXP args, SEXP control) {
  LocalEnrichmentCall call = {.edges = read_edges(args)};
  LocalEnrichmentInput *const input = &call.input;
  input->n_terms = read_int(args, "n_terms", 0, INT_MAX / 2);
  input->labels = read_sets(args, "labels", input->n_terms);
  input->modules = read_sets(args, "modules", call.edges.n_proteins);
  input->tested = read_sets(args, "tested", input->n_terms);
  input->count = read_ints(args, "count", input->tested.start[input->tested.n],
                           1, LONGEST_WALK);
  input->walks = read_int(args, "walks", 1, 100000000);
  input->restart = read_double(args, "restart", 0, 1);
  bool valid = input->labels.n == call.edges.n_proteins &&
               input->tested.n == input->modules.n;
  for (int m = 0; m < input->modules.n; m++) {
    const int size = set_size(&input->modules, m);
    valid = valid && size >= 2 && size <= LONGEST_WALK;
  }
  if (!valid) {
    reject("modules");
  }
  return run_job(control, compute, collect, &call);
}
