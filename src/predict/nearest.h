/* Each protein's closest kin in the network, and how close they are by several
 * measures. No annotation enters here, so one result serves every fold of a
 * cross-validation. The job owns the memory. */
#ifndef MODWALK_PREDICT_NEAREST_H
#define MODWALK_PREDICT_NEAREST_H

#include "base/sets.h"
#include "graph/graph.h"

enum { MOST_KIN = 150 };

/* J is the Jaccard index (Tanimoto's, with weights) of two proteins' complexes,
 * or else of their neighbourhoods, themselves included. */
typedef enum {
  KIN_OVERLAP,   /* J squared */
  KIN_CLOSEST,   /* the fourth power of J over the protein's highest J */
  KIN_DIRECT,    /* the weight of their edge; 1 for a shared complex */
  KIN_CONFIRMED, /* that weight times J */
  KIN_SPECIFIC,  /* that weight over the root of the other's degree */
  KIN_TWO_STEP,  /* the chance that two hops lead from one to the other */
  KIN_DIFFUSION, /* visits of a fading walk, over the other's strength */
  KIN_MODULES,   /* shared modules, the small ones counting most */
  KIN_MEASURES
} KinMeasure;

typedef struct {
  float by[KIN_MEASURES];
} Closeness;

typedef struct {
  Sets kin;                   /* closest first */
  const Closeness *closeness; /* beside kin.item */
} Kinship;

/* `modules` has the modules of each protein, and `module_size` their sizes. */
Kinship find_kinship(Job *job, const Graph *graph, const Sets *modules,
                     const int *module_size);

#endif
