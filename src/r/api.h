/* The entry points that R calls. Indices arrive counted from 0 and leave
 * counted from 1. */
#ifndef MODWALK_R_API_H
#define MODWALK_R_API_H

#define R_NO_REMAP
#include <Rinternals.h>

SEXP r_agreement(SEXP args, SEXP control);
SEXP r_annealing(SEXP args, SEXP control);
SEXP r_best(SEXP args, SEXP control);
SEXP r_bias(SEXP args, SEXP control);
SEXP r_bigclam(SEXP args, SEXP control);
SEXP r_boost(SEXP args, SEXP control);
SEXP r_candidates(SEXP args, SEXP control);
SEXP r_close_terms(SEXP args, SEXP control);
SEXP r_coexpression(SEXP args, SEXP control);
SEXP r_commwalker(SEXP args, SEXP control);
SEXP r_components(SEXP args, SEXP control);
SEXP r_heaviest(SEXP args, SEXP control);
SEXP r_correlated(SEXP args, SEXP control);
SEXP r_count_lines(SEXP block);
SEXP r_csa(SEXP args, SEXP control);
SEXP r_enrichment(SEXP args, SEXP control);
SEXP r_fold_terms(SEXP args, SEXP control);
SEXP r_term_members(SEXP args, SEXP control);
SEXP r_ensemble(SEXP args, SEXP control);
SEXP r_fingerprint(SEXP args, SEXP control);
SEXP r_forest(SEXP args, SEXP control);
SEXP r_hits(SEXP args, SEXP control);
SEXP r_is_special_file(SEXP path);
SEXP r_layout(SEXP args, SEXP control);
SEXP r_leiden(SEXP args, SEXP control);
SEXP r_link(SEXP args, SEXP control);
SEXP r_listing(SEXP args, SEXP control);
SEXP r_local_enrichment(SEXP args, SEXP control);
SEXP r_mcl(SEXP args, SEXP control);
SEXP r_module_hashes(SEXP args, SEXP control);
SEXP r_module_ids(SEXP args, SEXP control);
SEXP r_multiscale(SEXP args, SEXP control);
SEXP r_rewire(SEXP args, SEXP control);
SEXP r_nearest(SEXP args, SEXP control);
SEXP r_ranking(SEXP args, SEXP control);
SEXP r_read_blocks(SEXP path, SEXP block, SEXP consumer);
SEXP r_ridge(SEXP args, SEXP control);
SEXP r_similarity(SEXP args, SEXP control);
SEXP r_support(SEXP args, SEXP control);
SEXP r_own_support(SEXP args, SEXP control);
SEXP r_supporters(SEXP args, SEXP control);
SEXP r_thresholds(SEXP args, SEXP control);
SEXP r_uniform(SEXP args, SEXP control);
SEXP r_write_lines(SEXP lines, SEXP path, SEXP gzip);

#endif
