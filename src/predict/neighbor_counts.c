#include "predict/neighbor_counts.h"

/* P-values closer than this ratio differ by rounding alone. */
static const double TIE = 1 - 1e-9;

/* Counts each module's annotated members, and the carriers of its terms. */
static void tally_modules(Job *job, Evidence *evidence) {
  const EvidenceInput *const in = &evidence->in;
  int *const count = NEW(job, int, in->n_terms);
  int *const seen = NEW(job, int, in->n_terms);
  SetBuilder terms = {0};
  SetBuilder hits = {0};
  for (int m = 0; m < in->modules.n && !job_stopped(job); m++) {
    int n = 0;
    for (int k = 0; k < set_size(&in->modules, m); k++) {
      const int member = set_items(&in->modules, m)[k];
      const int *const labels = set_items(&in->labels, member);
      evidence->module_size[m] += in->annotated[member];
      for (int j = 0; j < set_size(&in->labels, member); j++) {
        if (count[labels[j]]++ == 0) {
          seen[n++] = labels[j];
        }
      }
    }
    sets_append(job, &terms, seen, n);
    for (int j = 0; j < n; j++) {
      const int term = seen[j];
      seen[j] = count[term];
      count[term] = 0;
    }
    sets_append(job, &hits, seen, n);
  }
  evidence->module_terms = sets_built(&terms);
  evidence->module_hits = hits.item;
}

Evidence evidence_new(Job *job, const EvidenceInput *input) {
  const int n = input->labels.n;
  Evidence evidence = {.in = *input,
                       .carriers = NEW(job, int, input->n_terms),
                       .memberships = sets_transpose(job, &input->modules, n),
                       .module_size = NEW(job, int, input->modules.n),
                       .tail = hypergeometric_new(job, n),
                       .focus = NEW(job, Focus *, job->threads)};
  for (int w = 0; w < job->threads && !job_stopped(job); w++) {
    Focus *const focus = evidence.focus[w] = NEW(job, Focus, 1);
    if (focus) {
      *focus = (Focus){.candidate = NEW(job, Candidate, input->n_terms),
                       .slot = NEW(job, int, input->n_terms),
                       .own = NEW(job, bool, input->n_terms)};
    }
  }
  if (job_stopped(job)) {
    return evidence;
  }
  for (int i = 0; i < n; i++) {
    evidence.population += input->annotated[i];
  }
  for (int k = 0; k < input->labels.start[n]; k++) {
    evidence.carriers[input->labels.item[k]]++;
  }
  tally_modules(job, &evidence);
  return evidence;
}

static void mark_own(const Sets *labels, Focus *focus, bool mark) {
  for (int k = 0; k < set_size(labels, focus->protein); k++) {
    focus->own[set_items(labels, focus->protein)[k]] = mark;
  }
}

Focus *focus_begin(const Evidence *evidence, int protein, int worker) {
  Focus *const focus = evidence->focus[worker];
  focus->protein = protein;
  focus->n = 0;
  mark_own(&evidence->in.labels, focus, true);
  return focus;
}

void focus_end(const Evidence *evidence, Focus *focus) {
  mark_own(&evidence->in.labels, focus, false);
  for (int c = 0; c < focus->n; c++) {
    focus->slot[focus->candidate[c].term] = 0;
  }
}

static void offer_module(const Evidence *evidence, Focus *focus, int module) {
  const Sets *const terms = &evidence->module_terms;
  for (int k = terms->start[module]; k < terms->start[module + 1]; k++) {
    const int term = terms->item[k];
    const int hits = evidence->module_hits[k] - focus->own[term];
    if (!focus->slot[term] || hits == 0) {
      continue;
    }
    Candidate *const candidate = focus_add(focus, term);
    const double p = hypergeometric_upper(
        &evidence->tail, hits, other_members(evidence, focus, module),
        other_carriers(evidence, focus, term), other_proteins(evidence, focus));
    if (module == candidate->module || p < candidate->module_p * TIE) {
      candidate->module = module;
      candidate->module_hits = hits;
      candidate->module_p = p;
    }
  }
}

void choose_modules(const Evidence *evidence, Focus *focus) {
  const int n = set_size(&evidence->memberships, focus->protein);
  const int *const modules = set_items(&evidence->memberships, focus->protein);
  for (int c = 0; n > 0 && c < focus->n; c++) {
    focus->candidate[c].module = modules[0];
  }
  for (int k = 0; k < n; k++) {
    offer_module(evidence, focus, modules[k]);
  }
}
