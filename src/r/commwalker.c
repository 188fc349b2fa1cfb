#include "judge/commwalker.h"
#include "r/similarity.h"
#include "similarity/homogeneity.h"

typedef struct {
  EdgeList edges;
  SimilaritySpec spec;
  CommWalkerInput input;
  Sets pairs; /* the interactions whose similarity is wanted */
  const Scorer *scorer;
  CommWalkerResult result;
  const double *pair_means;
} CommWalkerCall;

static void compute(Job *job, void *context) {
  CommWalkerCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  Scorer *const scorer = make_scorer(job, &call->spec);
  if (scorer) {
    call->scorer = scorer;
    call->result = commwalker(scorer, &graph, &call->input);
    call->pair_means = score_sets(scorer, &call->pairs);
  }
}

static SEXP collect(const void *context) {
  const CommWalkerCall *const call = context;
  const int n = call->input.modules.n;
  const char *names[] = {"homogeneity", "counts", "pairs", "tie", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_means(call->scorer, call->result.homogeneity, n));
  int *const counts =
      INTEGER(SET_VECTOR_ELT(x, 1, Rf_allocMatrix(INTSXP, WALK_OUTCOMES, n)));
  for (size_t k = 0; k < (size_t)n * WALK_OUTCOMES; k++) {
    counts[k] = atomic_load(&call->result.counts[k]);
  }
  SET_VECTOR_ELT(x, 2,
                 write_means(call->scorer, call->pair_means, call->pairs.n));
  SET_VECTOR_ELT(x, 3, Rf_ScalarReal(TIE * call->scorer->step));
  UNPROTECT(1);
  return x;
}

SEXP r_commwalker(SEXP args, SEXP control) {
  CommWalkerCall call = {.edges = read_edges(args)};
  const int n = call.edges.n_proteins;
  call.spec = read_similarity(args, n);
  call.pairs = read_sets(args, "pairs", n);
  const Sets modules = read_sets(args, "modules", n);
  call.input = (CommWalkerInput){
      .modules = modules,
      .walkable = read_ints(args, "walkable", modules.n, 0, 1),
      .starts = read_ints(args, "starts", n, 0, 1),
      .walks = read_int(args, "walks", 1, 1000000000),
      .restart = read_double(args, "restart", 0, 1)};
  for (int m = 0; m < modules.n; m++) {
    const int size = set_size(&modules, m);
    if (call.input.walkable[m] && (size < 2 || size > LONGEST_WALK)) {
      reject("modules");
    }
  }
  return run_job(control, compute, collect, &call);
}
