/* A job is one call into the core: its memory, its progress and its status.
 *
 * The job owns every block allocated through it and releases what is left when
 * it ends, so a kernel may return early without cleaning up. A failed
 * allocation, like an interrupt, stops the job for good: allocate a group of
 * blocks, then ask job_stopped() once before touching any of them.
 * All functions but job_init() and job_release() are safe on any thread. */
#ifndef MODWALK_BASE_JOB_H
#define MODWALK_BASE_JOB_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  STATUS_OK,
  STATUS_CANCELLED,
  STATUS_OVER_BUDGET,
  STATUS_NO_MEMORY,
  STATUS_NO_THREAD,
  STATUS_UNDERFLOW
} Status;

typedef struct Block Block;

typedef struct {
  int threads;
  uint64_t seed;
  size_t budget;
  _Atomic(Status) status;
  _Atomic(const char *) stage;
  _Atomic(int64_t) total;
  char apart[64]; /* keeps the busy counter off the status's cache line */
  _Atomic(int64_t) done;
  pthread_mutex_t lock; /* guards the rest */
  size_t used;
  Block *blocks;
} Job;

void job_init(Job *job, int threads, uint64_t seed, size_t budget);
void job_release(Job *job);

/* Stops the job. The first reason stands. */
void job_stop(Job *job, Status reason);

static inline bool job_stopped(const Job *job) {
  return atomic_load_explicit(&job->status, memory_order_relaxed) != STATUS_OK;
}

/* Starts a stage of `total` steps. `label` must outlive the job. */
void job_stage(Job *job, const char *label, int64_t total);
void job_advance(Job *job, int64_t steps);

/* Zeroed memory on a cache line of its own, or NULL once the job has stopped.
 */
void *job_alloc(Job *job, size_t count, size_t size);
void job_free(Job *job, const void *memory);
#define NEW(job, type, count)                                                  \
  ((type *)job_alloc(job, (size_t)(count), sizeof(type)))

/* Returns `memory` (which may be NULL), or a larger copy of it, with room for
 * `count` elements. Growth is geometric. */
void *job_reserve(Job *job, void *memory, size_t count, size_t size);

/* For large tables, which with small pages spend most of their time on faults
 * and address translation. The job's own blocks have it already. */
void prefer_huge_pages(void *memory, size_t bytes);

/* Bytes of the budget that are still free. */
size_t job_room(Job *job);

/* One thread's part of a fraction, one over `denominator`, of the room. */
static inline size_t job_share(Job *job, int denominator) {
  return job_room(job) / (size_t)denominator / (size_t)job->threads;
}

#endif
