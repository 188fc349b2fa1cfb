/* What the optimisers maximise. Each node has two masses, a and b, and a
 * partition scores
 *
 *     sum over modules of (weight inside - A * B),
 *
 * A and B being the module's total masses. Newman's modularity (a and b follow
 * the degree), the constant Potts model (both are constant) and Barber's
 * modularity (a for proteins, b for complexes) differ in nothing else.
 * The arrays belong to the job. */
#ifndef MODWALK_DETECT_OBJECTIVE_H
#define MODWALK_DETECT_OBJECTIVE_H

#include "graph/graph.h"

typedef enum { MODEL_MODULARITY, MODEL_POTTS } Model;

typedef struct {
  double a;
  double b;
} Mass;

typedef struct {
  Graph graph;
  Mass *mass;
  /* A partition's quality is (score + offset) / unit. */
  double offset;
  double unit;
} Objective;

static inline void mass_add(Mass *total, Mass part) {
  total->a += part.a;
  total->b += part.b;
}

static inline void mass_remove(Mass *total, Mass part) {
  total->a -= part.a;
  total->b -= part.b;
}

/* What joining two disjoint groups costs; the weight between them is the gain.
 */
static inline double mass_cost(Mass x, Mass y) {
  return x.a * y.b + x.b * y.a;
}

/* Shares `graph`. Modularity is Barber's if the graph is bipartite. */
Objective objective_make(Job *job, const Graph *graph, Model model,
                         double resolution);

/* Room for any contraction of `objective`. */
Objective objective_alloc_like(Job *job, const Objective *objective);

/* Writes the objective of the nodes that have a `place`, counted from 0 in
 * their order; the others have -1. Its qualities compare only with each other.
 */
void objective_restrict(const Objective *whole, const int *place,
                        Objective *part);

/* Labels are below n_nodes. `totals` is scratch for n_nodes masses. */
double objective_quality(const Objective *objective, const int *module,
                         Mass *totals);

#endif
