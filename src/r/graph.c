#include "graph/heaviest.h"
#include "graph/layout.h"
#include "graph/rewire.h"
#include "r/bridge.h"

#include <limits.h>

typedef struct {
  EdgeList edges;
  int *component;
} ComponentsCall;

static void find_components(Job *job, void *context) {
  ComponentsCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  int *const stack = NEW(job, int, graph.n_nodes);
  call->component = NEW(job, int, graph.n_nodes);
  if (!job_stopped(job)) {
    graph_components(&graph, NULL, NULL, call->component, stack);
  }
}

static SEXP collect_components(const void *context) {
  const ComponentsCall *const call = context;
  return write_ints(call->component, call->edges.n_nodes, 1);
}

SEXP r_components(SEXP args, SEXP control) {
  ComponentsCall call = {.edges = read_edges(args)};
  return run_job(control, find_components, collect_components, &call);
}

typedef struct {
  EdgeList edges;
  int most;
  const double *least;
} HeaviestCall;

static void find_bounds(Job *job, void *context) {
  HeaviestCall *const call = context;
  const Graph graph = graph_from_edges(job, &call->edges);
  call->least = heaviest_bounds(job, &graph, call->most);
}

static SEXP collect_bounds(const void *context) {
  const HeaviestCall *const call = context;
  return write_doubles(call->least, call->edges.n_nodes);
}

SEXP r_heaviest(SEXP args, SEXP control) {
  HeaviestCall call = {.edges = read_edges(args),
                       .most = read_int(args, "most", 1, INT_MAX)};
  return run_job(control, find_bounds, collect_bounds, &call);
}

typedef struct {
  EdgeList edges;
  const int *order;
  int n_copies;
  const int *seeds;
  const EdgeList *copies;
} RewireCall;

static void make_copies(Job *job, void *context) {
  RewireCall *const call = context;
  call->copies =
      rewired(job, &call->edges, call->order, call->seeds, call->n_copies);
}

static SEXP collect_copies(const void *context) {
  const RewireCall *const call = context;
  const char *names[] = {"from", "to", "weight", ""};
  SEXP copies = PROTECT(Rf_allocVector(VECSXP, call->n_copies));
  for (int i = 0; i < call->n_copies; i++) {
    const EdgeList *const copy = &call->copies[i];
    SEXP x = SET_VECTOR_ELT(copies, i, Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(x, 0, write_ints(copy->from, copy->n_edges, 0));
    SET_VECTOR_ELT(x, 1, write_ints(copy->to, copy->n_edges, 0));
    SET_VECTOR_ELT(x, 2, write_doubles(copy->weight, copy->n_edges));
  }
  UNPROTECT(1);
  return copies;
}

SEXP r_rewire(SEXP args, SEXP control) {
  RewireCall call = {.edges = read_edges(args),
                     .n_copies = field_length(args, "seeds")};
  const int n = call.edges.n_edges;
  call.order = read_ints(args, "order", n, 0, n - 1);
  call.seeds = read_ints(args, "seeds", call.n_copies, 0, INT_MAX);
  return run_job(control, make_copies, collect_copies, &call);
}

typedef struct {
  int n;
  const double *span;
  double room;
  const double *places;
} LayoutCall;

static void find_places(Job *job, void *context) {
  LayoutCall *const call = context;
  call->places = lay_out(job, call->n, call->span, call->room);
}

static SEXP collect_places(const void *context) {
  const LayoutCall *const call = context;
  return write_doubles(call->places, 2 * (R_xlen_t)call->n);
}

SEXP r_layout(SEXP args, SEXP control) {
  const int n = read_int(args, "n", 2, INT_MAX / 2);
  LayoutCall call = {.n = n,
                     .span =
                         read_doubles(args, "span", (R_xlen_t)n * n, 0, 1e9),
                     .room = read_double(args, "room", 0, 1)};
  return run_job(control, find_places, collect_places, &call);
}
