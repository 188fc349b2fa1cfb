#include "judge/commwalker.h"
#include "judge/chance.h"
#include "judge/interacting.h"
#include "r/similarity.h"
#include "similarity/homogeneity.h"

typedef struct {
  EdgeList edges;
  SimilaritySpec spec;
  CommWalkerInput input;
  ChanceInput chance; /* without strata if there is no test */
  bool wants_median;
  const Scorer *scorer;
  const double *homogeneity;
  CommWalkerResult result;
  const double *p;
  double middle[2];
} CommWalkerCall;

static void compute(Job *job, void *context) {
  CommWalkerCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  Scorer *const scorer = make_scorer(job, &call->spec);
  if (!scorer) {
    return;
  }
  const bool testing = call->chance.strata.n > 0;
  call->scorer = scorer;
  scorer_expect(scorer, commwalker_pairs(job, &call->input, graph.n_proteins) +
                            (testing ? chance_pairs(&call->chance) : 0));
  call->homogeneity = score_sets(scorer, &call->input.modules);
  call->result = commwalker(scorer, &graph, &call->input, call->homogeneity);
  if (testing) {
    call->p = chance_test(scorer, &call->chance, call->homogeneity);
  }
  if (call->wants_median) {
    middle_similarities(scorer, &graph, call->middle);
  }
}

static SEXP collect(const void *context) {
  const CommWalkerCall *const call = context;
  const int n = call->input.modules.n;
  const char *names[] = {"homogeneity", "counts", "middle", "tie",
                         "walks",       "p",      ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_means(call->scorer, call->homogeneity, n));
  int *const counts =
      INTEGER(SET_VECTOR_ELT(x, 1, Rf_allocMatrix(INTSXP, WALK_OUTCOMES, n)));
  for (size_t k = 0; k < (size_t)n * WALK_OUTCOMES; k++) {
    counts[k] = atomic_load(&call->result.counts[k]);
  }
  SET_VECTOR_ELT(
      x, 2,
      write_means(call->scorer, call->middle, call->wants_median ? 2 : 0));
  SET_VECTOR_ELT(x, 3, Rf_ScalarReal(TIE * call->scorer->step));
  SET_VECTOR_ELT(x, 4, write_ints(call->result.walks, n, 0));
  SET_VECTOR_ELT(x, 5, write_doubles(call->p, call->p ? n : 0));
  UNPROTECT(1);
  return x;
}

/* Each stratum has proteins with a similarity, and no two share one. */
static Sets read_strata(SEXP args, const SimilaritySpec *spec) {
  const Sets strata = read_sets(args, "strata", spec->n_proteins);
  char *const listed = S_alloc(spec->n_proteins + 1, 1);
  for (int k = 0; k < strata.start[strata.n]; k++) {
    if (spec->position[strata.item[k]] < 0 || listed[strata.item[k]]++) {
      reject("strata");
    }
  }
  return strata;
}

SEXP r_commwalker(SEXP args, SEXP control) {
  CommWalkerCall call = {.edges = read_edges(args)};
  const int n = call.edges.n_proteins;
  call.spec = read_similarity(args, n);
  call.wants_median = read_int(args, "wants_median", 0, 1);
  const Sets modules = read_sets(args, "modules", n);
  call.input = (CommWalkerInput){
      .modules = modules,
      .walkable = read_ints(args, "walkable", modules.n, 0, 1),
      .walks = read_int(args, "walks", 1, 1000000000),
      .restart = read_double(args, "restart", 0, 1),
      .stop_above = read_double(args, "stop_above", 0, 1),
      .published = read_int(args, "published", 0, 1)};
  call.chance = (ChanceInput){modules, read_strata(args, &call.spec), n};
  for (int m = 0; m < modules.n; m++) {
    const int size = set_size(&modules, m);
    if (call.input.walkable[m] && (size < 2 || size > LONGEST_WALK)) {
      reject("modules");
    }
  }
  return run_job(control, compute, collect, &call);
}
