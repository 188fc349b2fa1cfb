/* New columns of F. Each starts as a node and its neighbours, all with the
 * strength that suits the likelihood best. */
#ifndef MODWALK_DETECT_BIGCLAM_SEEDS_H
#define MODWALK_DETECT_BIGCLAM_SEEDS_H

#include "detect/bigclam_model.h"

typedef struct Seeder Seeder;

Seeder *seeder_new(Job *job, const Graph *graph);

/* Adds at most `wanted` columns, each of which raises the likelihood, and
 * returns their number. An empty F gets the neighbourhoods of least
 * conductance; any other, those that it explains worst. No seed is centred
 * inside an earlier seed of the same call. */
int seeder_add(Seeder *seeder, Affiliations *f, int wanted, Random *random);

#endif
