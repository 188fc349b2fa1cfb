#include "r/bridge.h"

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
