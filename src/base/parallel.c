#define _DEFAULT_SOURCE /* clock_gettime() */
#include "base/parallel.h"

#include <time.h>

typedef struct {
  Job *job;
  Task *task;
  void *context;
  int n;
  _Atomic(int64_t) next_item;
  atomic_int next_worker;
} Loop;

static void *work(void *argument) {
  Loop *const loop = argument;
  const int worker = atomic_fetch_add(&loop->next_worker, 1);
  while (!job_stopped(loop->job)) {
    const int64_t item = atomic_fetch_add(&loop->next_item, 1);
    if (item >= loop->n) {
      break;
    }
    loop->task(loop->context, (int)item, worker);
  }
  return NULL;
}

void parallel_for(Job *job, int n, Task *task, void *context) {
  Loop loop = {.job = job, .task = task, .context = context, .n = n};
  pthread_t helpers[MAX_THREADS];
  const int wanted = (n < job->threads ? n : job->threads) - 1;

  /* Answers do not depend on the number of threads, so make do with as many as
   * the system gives. */
  int made = 0;
  while (made < wanted && !pthread_create(&helpers[made], NULL, work, &loop)) {
    made++;
  }
  work(&loop);
  while (made > 0) {
    pthread_join(helpers[--made], NULL);
  }
}

static void *run_kernel(void *argument) {
  Background *const run = argument;
  run->kernel(run->job, run->context);
  pthread_mutex_lock(&run->lock);
  run->finished = true;
  pthread_cond_signal(&run->signal);
  pthread_mutex_unlock(&run->lock);
  return NULL;
}

void background_start(Background *run, Job *job, Kernel *kernel,
                      void *context) {
  *run = (Background){.job = job, .kernel = kernel, .context = context};
  pthread_mutex_init(&run->lock, NULL);
  pthread_cond_init(&run->signal, NULL);
  run->started = !pthread_create(&run->thread, NULL, run_kernel, run);
  if (!run->started) {
    job_stop(job, STATUS_NO_THREAD);
    run->finished = true;
  }
}

bool background_wait(Background *run) {
  const long second = 1000000000L;
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_nsec += second / 10;
  until.tv_sec += until.tv_nsec / second;
  until.tv_nsec %= second;

  pthread_mutex_lock(&run->lock);
  if (!run->finished) {
    pthread_cond_timedwait(&run->signal, &run->lock, &until);
  }
  const bool finished = run->finished;
  pthread_mutex_unlock(&run->lock);
  return finished;
}

void background_join(Background *run) {
  if (run->started) {
    pthread_join(run->thread, NULL);
  }
  pthread_cond_destroy(&run->signal);
  pthread_mutex_destroy(&run->lock);
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
