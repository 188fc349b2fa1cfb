/* One thread's questions to a census.
 *
 * All the census's bit sets are too large for the processor's caches, but those
 * of one term fit. So questions are collected, and then answered term by term.
 * The job owns the memory. */
#ifndef MODWALK_SIMILARITY_PANDEY_QUERIES_H
#define MODWALK_SIMILARITY_PANDEY_QUERIES_H

#include "similarity/pandey_index.h"

typedef struct Questions Questions;

Questions *questions_new(Job *job, const Census *census, int capacity);

/* Whether the questions must be answered before another is asked. */
bool questions_full(const Questions *self);

/* Asks how many proteins have a head and `n` ascending tail terms. There must
 * be a term, and a protein with them all. Returns the question's number. */
int questions_ask(Questions *self, const Head *head, const int *tail, int n);

/* The counts by question's number, which hold until the next is asked. */
const int *questions_answer(Questions *self);

#endif
