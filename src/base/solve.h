/* Small symmetric systems of equations, in the caller's memory. */
#ifndef MODWALK_BASE_SOLVE_H
#define MODWALK_BASE_SOLVE_H

/* Overwrites b with the solution of A x = b, and A with its Cholesky factor. A
 * is n x n by rows, and only its lower triangle is read. A pivot below `least`
 * is raised to it, so a matrix that is not quite positive definite does no
 * harm. */
void solve_symmetric(double *a, double *b, int n, double least);

#endif
