/* One thread's queries to a PandeyIndex.
 *
 * All the index's bit sets are too large for the processor's caches, but those
 * of one term fit. So queries are collected, and then answered term by term.
 * The job owns the memory. */
#ifndef MODWALK_SIMILARITY_PANDEY_QUERIES_H
#define MODWALK_SIMILARITY_PANDEY_QUERIES_H

#include "similarity/pandey_index.h"

typedef struct PandeyQueries PandeyQueries;

PandeyQueries *queries_new(Job *job, const PandeyIndex *index, int capacity);

/* Whether the queries must be run before another is added. */
bool queries_full(const PandeyQueries *self);

/* Asks how many proteins have a head and `n` ascending rare terms. There must
 * be a term, and a protein with them all. Returns the query's number. */
int queries_add(PandeyQueries *self, const Head *head, const int *rare, int n);

/* The counts by query's number, which hold until the next is added. */
const int *queries_run(PandeyQueries *self);

#endif
