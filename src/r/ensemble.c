#include "predict/ensemble.h"
#include "r/bridge.h"

#include <limits.h>
#include <string.h>

typedef struct {
  EdgeList edges;
  Sets modules;
  const int *module_size;
  int n_modules;
  int most;
  Nearest nearest;
} NearestCall;

static void compute_nearest(Job *job, void *context) {
  NearestCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  call->nearest = find_nearest(job, &graph, &call->modules, call->module_size,
                               call->n_modules, call->most);
}

/* R holds a vector for each ClosenessMeasure, with a value for each pair. */
static const char *measure_names[CLOSENESS_MEASURES + 1] = {
    "overlap",  "closest",   "direct",  "confirmed", "specific",
    "two.step", "diffusion", "modules", ""};

/* Doubles would take twice the memory, so a value is a float in an R integer,
 * as in the package float. From 0 to this one, they are finite. */
enum { LARGEST_FLOAT = 0x7f7fffff };
_Static_assert(sizeof(float) == sizeof(int), "a float must fit an integer");

static SEXP collect_nearest(const void *context) {
  const Nearest *const nearest = &((const NearestCall *)context)->nearest;
  const int n = nearest->proteins.start[nearest->proteins.n];
  SEXP x = PROTECT(
      Rf_mkNamed(VECSXP, (const char *[]){"proteins", "closeness", ""}));
  SET_VECTOR_ELT(x, 0, write_sets(&nearest->proteins));
  SEXP measures = SET_VECTOR_ELT(x, 1, Rf_mkNamed(VECSXP, measure_names));
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    int *const values =
        INTEGER(SET_VECTOR_ELT(measures, m, Rf_allocVector(INTSXP, n)));
    for (int k = 0; k < n; k++) {
      memcpy(&values[k], &nearest->closeness[k].by[m], sizeof(float));
    }
  }
  UNPROTECT(1);
  return x;
}

SEXP r_nearest(SEXP args, SEXP control) {
  const int n_modules = field_length(args, "sizes");
  NearestCall call = {.edges = read_edges(args),
                      .modules = read_sets(args, "modules", n_modules),
                      .module_size =
                          read_ints(args, "sizes", n_modules, 1, INT_MAX),
                      .n_modules = n_modules,
                      .most = read_int(args, "most", 1, MOST_NEAREST)};
  if (call.modules.n != call.edges.n_proteins ||
      call.modules.n > INT_MAX / 2 / MOST_NEAREST) {
    reject("modules");
  }
  return run_job(control, compute_nearest, collect_nearest, &call);
}

typedef struct {
  EdgeList edges;
  Evidence evidence;
  Request request;
  const int *numbers; /* what R calls each term */
  Predictions predictions;
} EnsembleCall;

static void compute_predictions(Job *job, void *context) {
  EnsembleCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  if (!job_stopped(job)) {
    call->evidence.ties = partner_ties(job, &graph);
    call->predictions = ensemble_predict(job, &call->evidence, &call->request);
  }
}

static SEXP collect_predictions(const void *context) {
  const EnsembleCall *const call = context;
  const Predictions *const predictions = &call->predictions;
  const int n_rows = call->request.n_rows;
  const int n_sources = call->evidence.n_sources;
  R_xlen_t n = 0;
  for (int r = 0; r < n_rows; r++) {
    n += predictions->n_scored[r];
  }
  const char *names[] = {"size", "term", "score", "importance", "loss", ""};
  SEXP x = PROTECT(Rf_mkNamed(VECSXP, names));
  SET_VECTOR_ELT(x, 0, write_ints(predictions->n_scored, n_rows, 0));
  int *term = INTEGER(SET_VECTOR_ELT(x, 1, Rf_allocVector(INTSXP, n)));
  double *score = REAL(SET_VECTOR_ELT(x, 2, Rf_allocVector(REALSXP, n)));
  SET_VECTOR_ELT(
      x, 3, write_doubles(predictions->importance, first_feature(n_sources)));
  SET_VECTOR_ELT(x, 4, write_doubles(predictions->loss, n_sources));
  for (int r = 0; r < n_rows; r++) {
    const size_t first = (size_t)r * (size_t)predictions->stride;
    for (int k = 0; k < predictions->n_scored[r]; k++) {
      *term++ = call->numbers[predictions->term[first + k]];
      *score++ = predictions->score[first + k];
    }
  }
  UNPROTECT(1);
  return x;
}

/* The network and `most_sources` in R. It bounds boost_predict()'s stack. */
enum { MOST_SOURCES = 101 };

static const Source *read_sources(SEXP args, int n_sources, int n_proteins) {
  SEXP list = field(args, "sources");
  if (TYPEOF(list) != VECSXP || n_sources < 1 || n_sources > MOST_SOURCES) {
    reject("sources");
  }
  Source *const sources = (Source *)R_alloc(n_sources, sizeof(Source));
  for (int s = 0; s < n_sources; s++) {
    SEXP x = VECTOR_ELT(list, s);
    const Sets nearest = sources[s].nearest =
        read_sets(x, "related", n_proteins);
    if (nearest.n != n_proteins) {
      reject("related");
    }
    for (int m = 0; m < CLOSENESS_MEASURES; m++) {
      sources[s].closeness[m] =
          (const void *)read_ints(field(x, "closeness"), measure_names[m],
                                  nearest.start[n_proteins], 0, LARGEST_FLOAT);
    }
  }
  return sources;
}

SEXP r_ensemble(SEXP args, SEXP control) {
  EnsembleCall call = {.edges = read_edges(args)};
  const int n = call.edges.n_proteins;
  const int n_terms = field_length(args, "listed");
  const int n_rows = field_length(args, "rows");
  const int n_always = field_length(args, "always");
  const int n_sources = field_length(args, "sources");
  call.evidence = (Evidence){.n_sources = n_sources,
                             .sources = read_sources(args, n_sources, n),
                             .labels = {read_sets(args, "terms", n_terms),
                                        read_sets(args, "ancestors", n_terms),
                                        read_ints(args, "visible", n, 0, 1)},
                             .negatives = read_double(args, "negatives", 0, 1)};
  const int n_all = read_int(args, "n_all", n_terms, INT_MAX);
  call.evidence.all = (Labels){read_sets(args, "all_terms", n_all),
                               read_sets(args, "all_ancestors", n_all),
                               call.evidence.labels.visible};
  call.request = (Request){read_ints(args, "rows", n_rows, 0, n - 1),
                           n_rows,
                           read_ints(args, "listed", n_terms, 0, 1),
                           read_ints(args, "always", n_always, 0, n_terms - 1),
                           n_always,
                           read_double(args, "missing", 0, 0.9)};
  call.numbers = read_ints(args, "numbers", n_terms, 1, n_terms);
  if (call.evidence.labels.terms.n != n ||
      call.evidence.labels.ancestors.n != n_terms ||
      call.evidence.all.terms.n != n ||
      call.evidence.all.ancestors.n != n_all) {
    reject("terms");
  }
  return run_job(control, compute_predictions, collect_predictions, &call);
}
