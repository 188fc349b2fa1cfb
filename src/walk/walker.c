#include "walk/walker.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/sets.h"
#include "base/vector.h"
#include "walk/first_exit.h"

/* A step waits on memory. So each thread advances several walks in turn, and
 * each asks for its next arc one turn before it follows it. */
enum { LANES = 8 };

/* Steps without a new protein after which a walk looks for a quicker way. */
enum { MOST_IDLE = 256 };

/* A step takes as long as this many operations of the exact solution. */
enum { STEP_COST = 8 };

/* Walker's alias method: having drawn an arc, keep it or take the other. */
typedef struct {
  uint32_t keep;
  int other; /* a node */
} Alias;

/* What a step reads. A local copy lets the compiler keep it in registers. */
typedef struct {
  Job *job;
  Graph graph;
  double restart;
  const Alias *alias; /* by arc; NULL if all weights are equal */
} Rules;

struct Walker {
  Rules rules;
  uint8_t *seen[MAX_THREADS]; /* by protein, a bit for each lane */
  int *place[MAX_THREADS];    /* for follow_exits() */
};

/* An arc that is drawn, with the coin for its alias. */
typedef struct {
  int arc;
  uint32_t coin;
} Draw;

typedef struct {
  Walk walk;
  Draw next;
  int64_t idle; /* steps since the last new protein */
} Lane;

/* `share` and `stack` are scratch for the node's degree. */
static void make_alias(const Graph *graph, int v, Alias *alias, double *share,
                       int *stack) {
  const int n = graph_degree(graph, v);
  const int *const target = graph->target + graph->start[v];
  const double strength = graph_strength(graph, v);
  int n_light = 0; /* light arcs stack up from the bottom, */
  int heavy = n;   /* and heavy ones down from the top */
  for (int k = 0; k < n; k++) {
    share[k] = graph->weight[graph->start[v] + k] / strength * n;
    stack[share[k] < 1 ? n_light++ : --heavy] = k;
    alias[k] = (Alias){UINT32_MAX, target[k]};
  }
  while (n_light > 0 && heavy < n) {
    const int light = stack[--n_light];
    const int donor = stack[heavy];
    const double keep = share[light] > 0 ? share[light] : 0;
    alias[light] = (Alias){(uint32_t)(keep * 0x1p32), target[donor]};
    share[donor] -= 1 - share[light];
    if (share[donor] < 1) {
      heavy++;
      stack[n_light++] = donor;
    }
  }
}

static Alias *make_aliases(Job *job, const Graph *graph) {
  bool weighted = false;
  for (int arc = 1; arc < graph_arcs(graph); arc++) {
    weighted |= graph->weight[arc] != graph->weight[0];
  }
  if (!weighted) {
    return NULL;
  }
  Alias *const alias = NEW(job, Alias, graph_arcs(graph));
  double *const share = NEW(job, double, graph->n_nodes);
  int *const stack = NEW(job, int, graph->n_nodes);
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    make_alias(graph, v, alias + graph->start[v], share, stack);
  }
  return alias;
}

Walker *walker_new(Job *job, const Graph *graph, double restart) {
  Walker *const walker = NEW(job, Walker, 1);
  if (!walker) {
    return NULL;
  }
  walker->rules = (Rules){job, *graph, restart, make_aliases(job, graph)};
  for (int worker = 0; worker < job->threads; worker++) {
    walker->seen[worker] = NEW(job, uint8_t, graph->n_proteins);
    walker->place[worker] = NEW(job, int, graph->n_proteins);
  }
  return walker;
}

INLINE Draw draw_arc(const Rules *rules, int from, Random *random) {
  const uint64_t bits = random_bits(random);
  const int arc = rules->graph.start[from] +
                  bits_below(bits, graph_degree(&rules->graph, from));
  __builtin_prefetch(rules->graph.target + arc);
  if (rules->alias) {
    __builtin_prefetch(rules->alias + arc);
  }
  return (Draw){arc, (uint32_t)bits};
}

INLINE int follow_arc(const Rules *rules, Draw draw) {
  const int to = rules->graph.target[draw.arc];
  if (!rules->alias) {
    return to;
  }
  const Alias alias = rules->alias[draw.arc];
  return draw.coin < alias.keep ? to : alias.other;
}

INLINE int step(const Rules *rules, Lane *lane) {
  if (rules->restart > 0 && random_unit(&lane->walk.random) < rules->restart) {
    return lane->walk.proteins[0];
  }
  const int next = follow_arc(rules, lane->next);
  return next < rules->graph.n_proteins
             ? next
             : follow_arc(rules, draw_arc(rules, next, &lane->walk.random));
}

/* Heavy edges, long paths or frequent restarts can hold a walk for longer than
 * anyone would wait. Each time that its idle steps double, as much time again
 * goes to the exact solution. */
static int step_or_exit(const Walker *walker, Lane *lane, unsigned bit,
                        int length, int worker) {
  const Rules *const rules = &walker->rules;
  uint8_t *const seen = walker->seen[worker];
  int at = step(rules, lane);
  if (seen[at] & bit && (lane->idle & (lane->idle - 1)) == 0) {
    const double effort = STEP_COST * (double)lane->idle / lane->walk.length;
    at = follow_exits(&(ExitSearch){rules->job, &rules->graph, rules->restart,
                                    walker->place[worker], length, effort},
                      &lane->walk, at);
    for (int k = 0; k < lane->walk.length; k++) {
      seen[lane->walk.proteins[k]] |= bit;
    }
  }
  return at;
}

/* `walks` seeds all those of the strip's source. */
INLINE Lane begin_walk(const Rules *rules, uint64_t walks, const Strip *strip,
                       int w, int *proteins) {
  int *const own = proteins + (size_t)w * (size_t)strip->length;
  own[0] = strip->source;
  Lane lane = {
      .walk = {random_stream(walks, (uint64_t)strip->first + w), own, 1}};
  lane.next = draw_arc(rules, strip->source, &lane.walk.random);
  return lane;
}

static void pad_walk(Lane *lane, int length) {
  while (lane->walk.length < length) {
    lane->walk.proteins[lane->walk.length++] = lane->walk.proteins[0];
  }
}

bool walker_fill_padded(Walker *walker, const Strip *strip, int *proteins,
                        int worker) {
  const Rules rules = walker->rules;
  const int length = strip->length;
  const uint64_t walks =
      random_stream(rules.job->seed, (uint64_t)strip->source).state;
  uint8_t *const seen = walker->seen[worker];
  seen[strip->source] = UINT8_MAX;

  Lane lanes[LANES];
  int begun = 0;
  unsigned busy = 0;
  bool stuck = false;
  for (; begun < LANES && begun < strip->count; begun++) {
    lanes[begun] = begin_walk(&rules, walks, strip, begun, proteins);
    busy |= 1U << begun;
  }
  while (busy && !job_stopped(rules.job)) {
    for (unsigned turn = busy; turn; turn &= turn - 1) {
      Lane *const lane = &lanes[__builtin_ctz(turn)];
      const unsigned bit = turn & -turn;
      const int at = lane->idle < MOST_IDLE
                         ? step(&rules, lane)
                         : step_or_exit(walker, lane, bit, length, worker);
      if (at == NO_EXIT) {
        pad_walk(lane, length);
        stuck = true;
      } else {
        lane->next = draw_arc(&rules, at, &lane->walk.random);

        /* A protein seen before is written too, and then overwritten. */
        const bool fresh = !(seen[at] & bit);
        seen[at] |= bit;
        lane->walk.proteins[lane->walk.length] = at;
        lane->walk.length += fresh;
        lane->idle = (lane->idle + 1) * !fresh;
      }
      if (lane->walk.length < length) {
        continue;
      }
      const int *const walk = lane->walk.proteins;
      for (int k = 1; k < length; k++) {
        seen[walk[k]] &= ~bit;
      }
      seen[strip->source] = UINT8_MAX;
      if (begun < strip->count) {
        *lane = begin_walk(&rules, walks, strip, begun++, proteins);
      } else {
        busy &= ~bit;
      }
    }
  }
  seen[strip->source] = 0;
  return stuck;
}

void walker_fill(Walker *walker, const Strip *strip, int *proteins,
                 int worker) {
  if (walker_fill_padded(walker, strip, proteins, worker)) {
    job_stop(walker->rules.job, STATUS_UNDERFLOW);
  }
}

void plan_walks(Job *job, WalkPlan *plan, int start, int length, int first,
                int end) {
  const int most = STRIP_POSITIONS / length;
  while (first < end) {
    const int count = end - first < most ? end - first : most;
    plan->strips =
        job_reserve(job, plan->strips, (size_t)plan->n + 1, sizeof(Strip));
    if (job_stopped(job)) {
      return;
    }
    plan->strips[plan->n++] = (Strip){count, length, start, first};
    first += count;
  }
}

WalkPlan plan_background_walks(Job *job, const BackgroundWalks *background) {
  WalkPlan plan = {0};
  for (int i = 0; i < background->n; i++) {
    plan_walks(job, &plan, background->starts[i], background->length, 0,
               background->walks);
  }
  return plan;
}

typedef struct {
  Walker *walker;
  const WalkPlan *plan;
  WalkVisit *visit;
  void *context;
  int *proteins; /* a strip for each worker */
} PlanRun;

static void walk_strip(void *context, int item, int worker) {
  const PlanRun *const run = context;
  Job *const job = run->walker->rules.job;
  const Strip *const strip = &run->plan->strips[item];
  int *const proteins = run->proteins + (size_t)worker * STRIP_POSITIONS;
  walker_fill(run->walker, strip, proteins, worker);
  if (!job_stopped(job)) {
    run->visit(run->context, strip, proteins, worker);
    job_advance(job, 1);
  }
}

void walk_plan(Walker *walker, const WalkPlan *plan, WalkVisit *visit,
               void *context) {
  Job *const job = walker->rules.job;
  PlanRun run = {walker, plan, visit, context,
                 NEW(job, int, job->threads *STRIP_POSITIONS)};
  job_stage(job, "Walking", plan->n);
  parallel_for(job, plan->n, walk_strip, &run);
}

bool walk_is_module(const int *walk, const int *members, int n) {
  for (int k = n - 1; k > 0; k--) {
    if (!sorted_holds(members, n, walk[k])) {
      return false;
    }
  }
  return true;
}
