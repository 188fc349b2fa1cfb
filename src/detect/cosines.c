#include "detect/cosines.h"

#include "base/parallel.h"
#include "base/vector.h"

#include <math.h>

/* A shared partner counts by one over this power of its strength. */
static const double HUB_POWER = 0.2;

/* A protein is in its own neighbourhood, as firmly as its closest partner. */
typedef struct {
  int rank; /* by falling degree */
  double itself;
  double rarity;
  double norm;
} Node;

/* An edge, as listed at its end of lower degree. No such list is long, even
 * among hubs, and each ascends. */
typedef struct {
  int rank; /* of the other end */
  float confidence;
} Upward;

/* One thread's view from one node, by rank. */
typedef struct {
  double *own;   /* its confidences times their rarities; zero between nodes */
  double *below; /* its products through partners of lower degree */
} Scratch;

typedef struct {
  Job *job;
  const Graph *graph;
  const float *confidence;
  Node *nodes;
  int *start; /* of each node's upward edges */
  Upward *upward;
  Scratch scratch[MAX_THREADS];
} Cosines;

static void measure_neighborhoods(const Cosines *all) {
  const Graph *const graph = all->graph;
  for (int v = 0; v < graph->n_nodes; v++) {
    double strength = 1;
    float closest = 0;
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      strength += all->confidence[arc];
      closest = all->confidence[arc] > closest ? all->confidence[arc] : closest;
    }
    all->nodes[v].itself = closest;
    all->nodes[v].rarity = pow(strength, -HUB_POWER);
  }
  for (int v = 0; v < graph->n_nodes; v++) {
    Node *const node = &all->nodes[v];
    double squares = node->itself * node->itself * node->rarity;
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      const double confidence = all->confidence[arc];
      squares +=
          confidence * confidence * all->nodes[graph->target[arc]].rarity;
    }
    node->norm = sqrt(squares);
  }
}

static void list_upward(const Cosines *all, HubOrder hubs) {
  const Graph *const graph = all->graph;
  const int n = graph->n_nodes;
  /* Kept one place up, so that filling leaves each start where it belongs. */
  for (int v = 0; v < n; v++) {
    int end = all->start[v + 1];
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      end += hubs.rank[graph->target[arc]] < hubs.rank[v];
    }
    all->start[v + 2] = end;
    all->nodes[v].rank = hubs.rank[v];
  }
  for (int rank = 0; rank < n; rank++) {
    const int v = hubs.node[rank];
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      const int u = graph->target[arc];
      if (hubs.rank[u] > rank) {
        all->upward[all->start[u + 1]++] = (Upward){rank, all->confidence[arc]};
      }
    }
  }
}

INLINE void fetch_upward(const Cosines *all, int u) {
  for (int k = all->start[u]; k < all->start[u + 1]; k += 8) {
    __builtin_prefetch(all->upward + k);
  }
}

/* Reads the upward edges of u, a partner of lower degree, which `share` ties to
 * the node at hand. Returns the two's product through the other ends. */
static double read_partner(const Cosines *all, Scratch scratch, int rank, int u,
                           double share) {
  const Upward *edge = all->upward + all->start[u];
  const Upward *const end = all->upward + all->start[u + 1];
  double higher = 0;
  for (; edge->rank < rank; edge++) {
    const double confidence = edge->confidence;
    higher += scratch.own[edge->rank] * confidence;
    scratch.below[edge->rank] += share * confidence;
  }
  double even = 0;
  double odd = 0;
  for (; edge + 1 < end; edge += 2) {
    even += scratch.own[edge[0].rank] * edge[0].confidence;
    odd += scratch.own[edge[1].rank] * edge[1].confidence;
  }
  return higher + even + odd +
         (edge < end ? scratch.own[edge->rank] * edge->confidence : 0);
}

/* An edge's product is summed in two parts. Its arc from the end of higher
 * degree gets the partners that rank before the other end, and the arc back
 * gets the rest. So a node reads only upward edges, and writes only its arcs.
 */
static void multiply(void *context, int v, int worker) {
  const Cosines *const all = context;
  const Graph *const graph = all->graph;
  const Scratch scratch = all->scratch[worker];
  const Node self = all->nodes[v];
  const int end = graph->start[v + 1];
  for (int arc = graph->start[v]; arc < end; arc++) {
    const Node *const other = &all->nodes[graph->target[arc]];
    scratch.own[other->rank] = all->confidence[arc] * other->rarity;
    scratch.below[other->rank] = 0;
  }
  for (int arc = graph->start[v]; arc < end; arc++) {
    const int u = graph->target[arc];
    const int rank = all->nodes[u].rank;
    if (arc + 1 < end && all->nodes[graph->target[arc + 1]].rank > self.rank) {
      fetch_upward(all, graph->target[arc + 1]);
    }
    if (rank > self.rank) {
      graph->weight[arc] =
          read_partner(all, scratch, self.rank, u, scratch.own[rank]);
    }
  }
  for (int arc = graph->start[v]; arc < end; arc++) {
    const Node *const other = &all->nodes[graph->target[arc]];
    const double through = other->rank > self.rank ? graph->weight[arc]
                                                   : scratch.below[other->rank];
    graph->weight[arc] = (through + scratch.own[other->rank] * other->itself) /
                         (self.norm * other->norm);
    scratch.own[other->rank] = 0;
  }
  job_advance(all->job, 1);
}

/* Gives both arcs of each edge their sum. `seen` is zeroed, for each node. */
static void add_arcs_back(const Graph *graph, int *seen) {
  for (int v = 0; v < graph->n_nodes; v++) {
    for (int arc = graph->start[v] + seen[v]; arc < graph->start[v + 1];
         arc++) {
      const int u = graph->target[arc];
      const int back = graph->start[u] + seen[u]++;
      graph->weight[arc] = graph->weight[back] += graph->weight[arc];
    }
  }
}

void weigh_by_cosines(Job *job, const Graph *graph, const float *confidence) {
  const int n = graph->n_nodes;
  Cosines all = {.job = job,
                 .graph = graph,
                 .confidence = confidence,
                 .nodes = NEW(job, Node, n),
                 .start = NEW(job, int, n + 2),
                 .upward = NEW(job, Upward, graph_arcs(graph) / 2)};
  for (int worker = 0; worker < job->threads; worker++) {
    all.scratch[worker] = (Scratch){NEW(job, double, n), NEW(job, double, n)};
  }
  const HubOrder hubs = graph_hub_order(job, graph);
  int *const seen = NEW(job, int, n);
  if (job_stopped(job)) {
    return;
  }
  measure_neighborhoods(&all);
  list_upward(&all, hubs);
  job_stage(job, "Comparing neighbourhoods", n);
  parallel_for(job, n, multiply, &all);
  add_arcs_back(graph, seen);
  job_free(job, all.upward);
}
