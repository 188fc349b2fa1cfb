/* Every thread of the package is made and joined here, inside one call.
 * They are plain pthreads because OpenMP hangs in a forked child once the
 * parent has used it. */
#ifndef MODWALK_BASE_PARALLEL_H
#define MODWALK_BASE_PARALLEL_H

#include "base/job.h"

enum { MAX_THREADS = 256 };

/* `worker` is below job->threads, and no two running tasks share one. */
typedef void Task(void *context, int item, int worker);

/* Runs `task` on items 0 to n - 1, handing them out in order. Items not yet
 * begun when the job stops are skipped. */
void parallel_for(Job *job, int n, Task *task, void *context);

/* A kernel that runs in the background, which leaves the host's own thread
 * free to draw progress and to notice an interrupt. */
typedef void Kernel(Job *job, void *context);

typedef struct {
  Job *job;
  Kernel *kernel;
  void *context;
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t signal;
  bool started;
  bool finished;
} Background;

void background_start(Background *run, Job *job, Kernel *kernel, void *context);

/* Waits a tenth of a second at most; true once the kernel has returned. */
bool background_wait(Background *run);

/* Must follow every background_start(). */
void background_join(Background *run);

/* A monotonic clock. */
double seconds_now(void);

#endif
