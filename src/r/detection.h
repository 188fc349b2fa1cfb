/* What the entry points of all detection methods share. A method's own call
 * starts with a DetectionCall, so that collect_runs() serves it. */
#ifndef MODWALK_R_DETECTION_H
#define MODWALK_R_DETECTION_H

#include "detect/detection.h"
#include "detect/objective.h"
#include "r/bridge.h"

typedef struct {
  EdgeList edges;
  SizeRange size;
  int n_runs;
  Run *runs; /* zeroed but for those two; R frees them after the call */
} DetectionCall;

/* Reads "graph", "size", "resolution" and "replicate". */
DetectionCall read_detection(SEXP args);

Model read_model(SEXP args);

/* A list with list(resolution, quality, found, modules, trace) for each run. */
SEXP collect_runs(const void *context);

#endif
