#include "judge/bias.h"
#include "r/background_walks.h"
#include "r/similarity.h"

typedef struct {
  EdgeList edges;
  SimilaritySpec spec;
  BackgroundWalks background;
  bool enrichment;
  bool keep_each;
  const Scorer *scorer;
  Bias bias;
} BiasCall;

static void compute(Job *job, void *context) {
  BiasCall *const call = context;
  const SimilaritySpec *const spec = &call->spec;
  const Graph graph = graph_from_edges(job, &call->edges);
  if (call->enrichment) {
    call->bias = bias_by_enrichment(job, &spec->terms, spec->n_terms,
                                    spec->position, &graph, &call->background);
    return;
  }
  Scorer *const scorer = make_scorer(job, spec);
  if (scorer) {
    call->scorer = scorer;
    call->bias =
        bias_by_similarity(scorer, &graph, &call->background, call->keep_each);
  }
}

static SEXP collect(const void *context) {
  const BiasCall *const call = context;
  const int n = call->background.n;
  const char *names[] = {"focus", "homogeneity", "each", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_doubles(call->bias.focus, n));
  SET_VECTOR_ELT(x, 1,
                 call->scorer
                     ? write_means(call->scorer, call->bias.homogeneity, n)
                     : write_doubles(call->bias.homogeneity, n));
  if (call->bias.each) {
    SET_VECTOR_ELT(x, 2,
                   write_means(call->scorer, call->bias.each,
                               (R_xlen_t)n * call->background.walks));
  }
  UNPROTECT(1);
  return x;
}

SEXP r_bias(SEXP args, SEXP control) {
  BiasCall call = {.edges = read_edges(args),
                   .enrichment = read_int(args, "enrichment", 0, 1),
                   .keep_each = read_int(args, "each", 0, 1)};
  call.spec = read_similarity(args, call.edges.n_proteins);
  call.background = read_background_walks(args, call.edges.n_proteins);
  if (call.enrichment && call.spec.measure == MEASURE_MATRIX) {
    reject("similarity");
  }
  return run_job(control, compute, collect, &call);
}
