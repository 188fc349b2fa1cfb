/* The bank of conformational space annealing: good partitions that keep their
 * distance from each other. The job owns the memory. */
#ifndef MODWALK_DETECT_CSA_BANK_H
#define MODWALK_DETECT_CSA_BANK_H

#include "detect/nmi.h"

typedef struct {
  int *module;
  double quality;
  int64_t serial; /* tells a member from the one whose place it took */
} Member;

typedef struct {
  int n_nodes;
  int size;
  Member *members;
  int64_t admitted;
  double tolerance; /* qualities this close are equal */
} Bank;

/* A partition on offer, with its distance from each member as the bank stood
 * when it was measured. */
typedef struct {
  int *module;
  double quality;
  double *distance;
  int64_t measured; /* the bank's count of admissions then */
} Offer;

Bank bank_new(Job *job, int n_nodes, int capacity);

int bank_worst(const Bank *bank);

/* The mean distance between members. */
double bank_spread(const Bank *bank, Nmi *nmi);

/* Takes an offer's distances, unless it is too poor to get in. Only reads the
 * bank, so threads may do this side by side. */
void bank_measure(const Bank *bank, Nmi *nmi, Offer *offer);

/* An offer within `cutoff` of members may replace only the nearest of them;
 * any other may replace the worst member. It must be better than the one that
 * it replaces. Returns whether it got in. */
bool bank_consider(Bank *bank, Nmi *nmi, const Offer *offer, double cutoff);

/* Puts a partition in place `i` without a test. */
void bank_put(Bank *bank, int i, const int *module, double quality);

#endif
