/* Each protein's nearest proteins in the network, and how close they are by
 * several measures. No annotation enters here, so one result serves every fold
 * of a cross-validation. The job owns the memory. */
#ifndef MODWALK_PREDICT_NEAREST_H
#define MODWALK_PREDICT_NEAREST_H

#include "base/sets.h"
#include "graph/graph.h"
#include "predict/tuning.h"

/* J is the Jaccard index (Tanimoto's, with weights) of two proteins' complexes,
 * or else of their neighbourhoods, themselves included. */
typedef enum {
  CLOSENESS_OVERLAP,   /* J squared */
  CLOSENESS_CLOSEST,   /* the fourth power of J over the protein's highest J */
  CLOSENESS_DIRECT,    /* the weight of their edge; 1 for a shared complex */
  CLOSENESS_CONFIRMED, /* that weight times J */
  CLOSENESS_SPECIFIC,  /* that weight over the root of the other's degree */
  CLOSENESS_TWO_STEP,  /* the chance that two hops lead from one to the other */
  CLOSENESS_DIFFUSION, /* visits of a fading walk, over the other's strength */
  CLOSENESS_MODULES,   /* shared modules, the small ones counting most */
  CLOSENESS_MEASURES
} ClosenessMeasure;

typedef struct {
  float by[CLOSENESS_MEASURES];
} Closeness;

typedef struct {
  Sets proteins;              /* closest first */
  const Closeness *closeness; /* beside proteins.item */
} Nearest;

/* `modules` has the modules of each protein, and `module_size` their sizes.
 * Each protein gets at `most` MOST_NEAREST others. */
Nearest find_nearest(Job *job, const Graph *graph, const Sets *modules,
                     const int *module_size, int n_modules, int most);

#endif
