/* Dropping the columns of F that a fit can best do without. */
#ifndef MODWALK_DETECT_BIGCLAM_PRUNE_H
#define MODWALK_DETECT_BIGCLAM_PRUNE_H

#include "detect/bigclam_model.h"

typedef enum {
  KEEP_USEFUL,   /* those that the likelihood would miss most */
  KEEP_DISTINCT, /* those least like a larger one, which could take over */
  KEEP_COMPACT,  /* the most useful for their size, unlike a column of noise */
  KEEP_LUCKY,    /* the compact, with much left to chance */
  N_KEEPS
} Keep;

/* Keeps `k` of the columns. */
void affiliations_prune(Job *job, Affiliations *f, int k, Keep keep,
                        Random *random);

#endif
