#define _DEFAULT_SOURCE /* madvise() */
#include "base/job.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* The padding around a block would hide overruns from AddressSanitizer. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define FORBID(memory, bytes) ASAN_POISON_MEMORY_REGION(memory, bytes)
#else
#define FORBID(memory, bytes) ((void)0)
#endif

enum { LINE = 64, HUGE_PAGE = 2 << 20 };

/* Lies just before the memory that it describes. */
struct Block {
  Block *previous;
  Block *next;
  void *base;
  size_t bytes;
  char fence[16];
};

void job_init(Job *job, int threads, uint64_t seed, size_t budget) {
  *job = (Job){.threads = threads, .seed = seed, .budget = budget};
  atomic_store(&job->stage, "Preparing");
  pthread_mutex_init(&job->lock, NULL);
}

void job_release(Job *job) {
  while (job->blocks) {
    job_free(job, job->blocks + 1);
  }
  pthread_mutex_destroy(&job->lock);
}

void job_stop(Job *job, Status reason) {
  Status running = STATUS_OK;
  atomic_compare_exchange_strong(&job->status, &running, reason);
}

void job_stage(Job *job, const char *label, int64_t total) {
  atomic_store(&job->done, 0);
  atomic_store(&job->total, total);
  atomic_store(&job->stage, label);
}

void job_advance(Job *job, int64_t steps) {
  atomic_fetch_add_explicit(&job->done, steps, memory_order_relaxed);
}

static char *align_up(char *address, size_t unit) {
  return address + (unit - (uintptr_t)address % unit) % unit;
}

void prefer_huge_pages(void *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= (size_t)2 * HUGE_PAGE) {
    char *const first = align_up(memory, HUGE_PAGE);
    const size_t rest = bytes - (size_t)(first - (char *)memory);
    madvise(first, rest - rest % HUGE_PAGE, MADV_HUGEPAGE);
  }
#else
  (void)memory;
  (void)bytes;
#endif
}

static void *alloc_locked(Job *job, size_t count, size_t size) {
  if (count > (job->budget - job->used) / size) {
    job_stop(job, STATUS_OVER_BUDGET);
    return NULL;
  }
  const size_t bytes = count * size;
  const size_t padded = bytes + sizeof(Block) + (size_t)2 * LINE;
  char *const base = calloc(1, padded);
  if (!base) {
    job_stop(job, STATUS_NO_MEMORY);
    return NULL;
  }
  void *const memory = align_up(base + sizeof(Block), LINE);
  prefer_huge_pages(memory, bytes);
  Block *const block = (Block *)memory - 1;
  *block = (Block){.next = job->blocks, .base = base, .bytes = bytes};
  FORBID(block->fence, sizeof block->fence);
  FORBID((char *)memory + bytes,
         (size_t)(base + padded - (char *)memory) - bytes);
  if (block->next) {
    block->next->previous = block;
  }
  job->blocks = block;
  job->used += bytes;
  return memory;
}

void *job_alloc(Job *job, size_t count, size_t size) {
  if (job_stopped(job)) {
    return NULL;
  }
  pthread_mutex_lock(&job->lock);
  void *const memory = alloc_locked(job, count, size);
  pthread_mutex_unlock(&job->lock);
  return memory;
}

void job_free(Job *job, const void *memory) {
  if (!memory) {
    return;
  }
  const Block *const block = (const Block *)memory - 1;
  pthread_mutex_lock(&job->lock);
  *(block->previous ? &block->previous->next : &job->blocks) = block->next;
  if (block->next) {
    block->next->previous = block->previous;
  }
  job->used -= block->bytes;
  pthread_mutex_unlock(&job->lock);
  free(block->base);
}

void *job_reserve(Job *job, void *memory, size_t count, size_t size) {
  const size_t held = memory ? ((const Block *)memory - 1)->bytes : 0;
  if (memory && count <= held / size) {
    return memory;
  }
  void *const larger = job_alloc(job, count + count / 2, size);
  if (larger && memory) {
    memcpy(larger, memory, held);
    job_free(job, memory);
  }
  return larger;
}

size_t job_room(Job *job) {
  pthread_mutex_lock(&job->lock);
  const size_t room = job->budget - job->used;
  pthread_mutex_unlock(&job->lock);
  return room;
}
