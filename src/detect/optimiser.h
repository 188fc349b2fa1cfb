/* The one optimiser: local moves, refinement and contraction (the Leiden
 * algorithm of Traag, Waltman and van Eck) for any Objective.
 *
 * An Optimiser is one thread's scratch space, owned by the job. It serves any
 * objective that is no larger than the one it was made for. A partition is an
 * array of labels below n_nodes, owned by the caller. */
#ifndef MODWALK_DETECT_OPTIMISER_H
#define MODWALK_DETECT_OPTIMISER_H

#include "base/random.h"
#include "detect/objective.h"

typedef struct Optimiser Optimiser;

Optimiser *optimiser_new(Job *job, const Objective *largest);

/* One Leiden iteration from `module`. Returns the score gained. */
double optimiser_iterate(Optimiser *self, const Objective *objective,
                         int *module, Random *random);

/* Moves nodes at random, the better moves being likelier, while a temperature
 * (in units of edge weight) falls to zero over `sweeps` passes. A node joins
 * a module only if that beats being alone by more than `least_gain`. */
void optimiser_heat(Optimiser *self, const Objective *objective, int *module,
                    double temperature, int sweeps, double least_gain,
                    Random *random);

/* The nodes and arcs read so far: a clock that is the same on every machine. */
int64_t optimiser_work(const Optimiser *self);

/* The work of reading a graph once. */
int64_t optimiser_pass_work(const Graph *graph);

/* Splits modules into their connected pieces, which never lowers the quality,
 * and numbers them in order of their first node. Returns the quality. */
double optimiser_finish(Optimiser *self, const Objective *objective,
                        int *module);

/* Writes the objective whose nodes are the groups 0 .. n_groups - 1. Its
 * partitions have the quality of the partitions that they stand for. */
void optimiser_contract(Optimiser *self, const Objective *fine,
                        const int *group, int n_groups, Objective *coarse);

/* Renumbers labels from 0 in order of first appearance; returns their count. */
int optimiser_renumber(Optimiser *self, int *label, int n);

typedef struct {
  /* Whether optimiser_heat() precedes the first two iterations, which sharpens
   * blurred modules. */
  bool anneals;
  int iterations; /* 0 is as many as repay their time */
} Effort;

/* Leiden from single nodes. Returns the quality. */
double optimiser_leiden(Optimiser *self, const Objective *objective,
                        Effort effort, int *module, Random *random);

#endif
