/* The single-linkage dendrogram of a graph's edges, as a series of merges. A
 * cut is named by the number of merges made. */
#ifndef MODWALK_DETECT_LINK_TREE_H
#define MODWALK_DETECT_LINK_TREE_H

#include "detect/link_pairs.h"

/* A union-find forest whose paths are never compressed, so that it remembers
 * every earlier state. */
typedef struct {
  int n_merges;
  int *parent;     /* by edge */
  int *absorbed;   /* by edge: the merge that gave it a parent, or INT_MAX */
  double *height;  /* by merge, falling */
  double *density; /* by cut: the partition density */
} LinkTree;

/* `ends` has the two nodes of each edge. */
LinkTree link_tree(Job *job, const Links *links, const Sets *ends, int n_nodes);

/* The cut that makes every merge at or above `threshold`. */
int link_tree_cut(const LinkTree *tree, double threshold);

/* The height with the densest cut: the lowest if several tie, 1 if there is no
 * merge. */
double link_tree_densest(const LinkTree *tree);

/* The edge that stands for `edge`'s cluster in a cut. */
static inline int link_tree_root(const LinkTree *tree, int edge, int cut) {
  while (tree->absorbed[edge] < cut) {
    edge = tree->parent[edge];
  }
  return edge;
}

#endif
