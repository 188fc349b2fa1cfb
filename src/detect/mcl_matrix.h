/* A square matrix of flows, by column, and the columns of its square. It is
 * quickest if the nodes that most columns flow to come first. The job owns the
 * memory. */
#ifndef MODWALK_DETECT_MCL_MATRIX_H
#define MODWALK_DETECT_MCL_MATRIX_H

#include "base/parallel.h"

typedef struct {
  int node;
  float flow;
} Flow;

typedef struct Matrix Matrix;

Matrix *matrix_new(Job *job, int n);

/* Sets column v to `n` positive flows. */
void matrix_store(Job *job, Matrix *matrix, int v, const Flow *flows, int n,
                  int worker);

/* Forgets the columns, and keeps their memory for the next. */
void matrix_clear(Matrix *matrix);

/* Lists column v, and returns its length. `flows` has room for n + 1. */
int matrix_column(const Matrix *matrix, int v, Flow *flows);

/* One thread's scratch for matrix_square(). */
double *matrix_sums(Job *job, int n);

/* Lists column v of the square, and returns its length. Flows below the share
 * `negligible` of its largest may be left out. `own` is scratch; it and `flows`
 * have room for n + 1. */
int matrix_square(const Matrix *matrix, int v, float negligible, double *sums,
                  Flow *own, Flow *flows);

#endif
