#include "detect/mcl_matrix.h"

#include "base/vector.h"

#include <string.h>

/* Heads and sums are read in blocks of this many nodes. */
enum { BLOCK = 16 };

/* A flow in a tail costs as much as this many places in a head. */
enum { TAIL_COST = 5, LONGEST_HEAD = 512 * BLOCK };

/* Listing a flow as it is summed costs as much as searching this many sums. */
enum { LISTING_COST = 24 };

/* A column's head has a number for each of the first nodes, as far as it flows
 * to many of them. Its tail lists the other flows. */
typedef struct {
  int worker;
  int n_head;
  int n_tail;
  size_t head;
  size_t tail;
} Column;

/* Each thread writes its columns one after another into a store of its own. */
typedef struct {
  float *heads;
  Flow *tails;
  size_t n_heads;
  size_t n_tails;
  char apart[64]; /* keeps the threads off each other's cache lines */
} Store;

struct Matrix {
  int n;
  Column *columns;
  Store stores[MAX_THREADS];
};

static const float *head_of(const Matrix *matrix, Column column) {
  return matrix->stores[column.worker].heads + column.head;
}

static const Flow *tail_of(const Matrix *matrix, Column column) {
  return matrix->stores[column.worker].tails + column.tail;
}

Matrix *matrix_new(Job *job, int n) {
  Column *const columns = NEW(job, Column, n);
  Matrix *const matrix = NEW(job, Matrix, 1);
  if (matrix) {
    matrix->n = n;
    matrix->columns = columns;
  }
  return matrix;
}

/* The length of head that makes a column cheapest to read. */
static int best_head(const Flow *flows, int n) {
  const int blocks =
      (n < LONGEST_HEAD / TAIL_COST ? n * TAIL_COST : LONGEST_HEAD) / BLOCK;
  int count[LONGEST_HEAD / BLOCK + 1];
  memset(count, 0, sizeof(int) * ((size_t)blocks + 1));
  for (int k = 0; k < n; k++) {
    const int block = flows[k].node / BLOCK;
    count[block < blocks ? block : blocks]++;
  }
  int best = 0;
  for (int block = 0, saved = 0, most = 0; block < blocks; block++) {
    saved += TAIL_COST * count[block] - BLOCK;
    if (saved > most) {
      most = saved;
      best = block + 1;
    }
  }
  return best * BLOCK;
}

void matrix_store(Job *job, Matrix *matrix, int v, const Flow *flows, int n,
                  int worker) {
  Store *const store = &matrix->stores[worker];
  Column column = {worker, best_head(flows, n), 0, store->n_heads,
                   store->n_tails};
  store->n_heads += (size_t)column.n_head;
  store->heads = job_reserve(job, store->heads, store->n_heads, sizeof(float));
  store->tails =
      job_reserve(job, store->tails, column.tail + (size_t)n, sizeof(Flow));
  if (job_stopped(job)) {
    return;
  }
  float *const head = store->heads + column.head;
  memset(head, 0, sizeof(float) * (size_t)column.n_head);
  for (int k = 0; k < n; k++) {
    if (flows[k].node < column.n_head) {
      head[flows[k].node] = flows[k].flow;
    } else {
      store->tails[store->n_tails++] = flows[k];
    }
  }
  column.n_tail = (int)(store->n_tails - column.tail);
  matrix->columns[v] = column;
}

void matrix_clear(Matrix *matrix) {
  for (int worker = 0; worker < MAX_THREADS; worker++) {
    matrix->stores[worker].n_heads = matrix->stores[worker].n_tails = 0;
  }
}

int matrix_column(const Matrix *matrix, int v, Flow *flows) {
  const Column column = matrix->columns[v];
  const float *const head = head_of(matrix, column);
  int n = 0;
  for (int u = 0; u < column.n_head; u++) {
    flows[n] = (Flow){u, head[u]};
    n += head[u] > 0;
  }
  memcpy(flows + n, tail_of(matrix, column),
         sizeof(Flow) * (size_t)column.n_tail);
  return n + column.n_tail;
}

double *matrix_sums(Job *job, int n) {
  return NEW(job, double, n + BLOCK);
}

/* Its first lines, after which the processor follows on its own. */
INLINE void fetch_column(const Matrix *matrix, int v) {
  const Column column = matrix->columns[v];
  for (int k = 0; k < column.n_head && k < 4 * BLOCK; k += BLOCK) {
    __builtin_prefetch(head_of(matrix, column) + k);
  }
  for (int k = 0; k < column.n_tail && k < 4 * BLOCK; k += BLOCK / 2) {
    __builtin_prefetch(tail_of(matrix, column) + k);
  }
}

INLINE void add_head(double *restrict sums, const float *restrict head, int n,
                     double share) {
  for (size_t first = 0; first < (size_t)n; first += BLOCK) {
#pragma GCC unroll 16
    for (size_t k = 0; k < BLOCK; k++) {
      sums[first + k] += share * head[first + k];
    }
  }
}

/* Moves the first `end` sums to `flows`, and returns how many it kept. */
INLINE int search_sums(double *restrict sums, int end, float negligible,
                       Flow *restrict flows) {
  int n = 0;
  double least = 0;
  for (int first = 0; first < end; first += BLOCK) {
    double *const block = sums + first;
    double most[4] = {0};
#pragma GCC unroll 4
    for (int k = 0; k < BLOCK; k += 4) {
      for (int i = 0; i < 4; i++) {
        most[i] = block[k + i] > most[i] ? block[k + i] : most[i];
      }
    }
    const double low = most[0] > most[1] ? most[0] : most[1];
    const double high = most[2] > most[3] ? most[2] : most[3];
    const double largest = low > high ? low : high;
    if (largest > least) {
      for (int k = 0; k < BLOCK; k++) {
        flows[n] = (Flow){first + k, (float)block[k]};
        n += block[k] > least;
      }
      /* A little less, so that rounding does not decide. */
      const double bound = 0.99 * negligible * largest;
      least = bound > least ? bound : least;
    }
#pragma GCC unroll 16
    for (int k = 0; k < BLOCK; k++) {
      block[k] = 0;
    }
  }
  return n;
}

/* Sums are more precise than flows, so that the order of their terms is lost in
 * rounding. Along a chain or in a lattice flows are in unstable balance, and an
 * error in their last bit would grow until it decided the clusters. */
VECTORISED int matrix_square(const Matrix *matrix, int v, float negligible,
                             double *sums, Flow *own, Flow *flows) {
  const int n_own = matrix_column(matrix, v, own);
  /* Sums up to here are searched afterwards. The others are listed. */
  int searched = 0;
  int64_t in_tails = 0;
  for (int k = 0; k < n_own; k++) {
    const Column onward = matrix->columns[own[k].node];
    searched = onward.n_head > searched ? onward.n_head : searched;
    in_tails += onward.n_tail;
  }
  searched = LISTING_COST * in_tails > matrix->n ? matrix->n : searched;
  int n = 0;
  for (int k = 0; k < n_own; k++) {
    const Column onward = matrix->columns[own[k].node];
    const Flow *const tail = tail_of(matrix, onward);
    const double share = own[k].flow;
    if (k + 2 < n_own) {
      fetch_column(matrix, own[k + 2].node);
    }
    add_head(sums, head_of(matrix, onward), onward.n_head, share);
    for (int j = 0; j < onward.n_tail && searched < matrix->n; j++) {
      flows[n].node = tail[j].node;
      n += (sums[tail[j].node] <= 0) & (tail[j].node >= searched);
    }
#pragma GCC unroll 4
    for (int j = 0; j < onward.n_tail; j++) {
      sums[tail[j].node] += share * tail[j].flow;
    }
  }
  for (int k = 0; k < n; k++) {
    flows[k].flow = (float)sums[flows[k].node];
    sums[flows[k].node] = 0;
  }
  return n + search_sums(sums, searched, negligible, flows + n);
}
