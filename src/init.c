#include "r/api.h"
#include "r/deferred.h"
#include "r/stored.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

#define KERNEL(name)                                                           \
  { #name, (DL_FUNC)&r_##name, 2 }

/* clang-format off */
static const R_CallMethodDef routines[] = {
    KERNEL(agreement),
    KERNEL(annealing),
    KERNEL(best),
    KERNEL(bias),
    KERNEL(bigclam),
    KERNEL(boost),
    KERNEL(candidates),
    KERNEL(close_terms),
    KERNEL(coexpression),
    KERNEL(commwalker),
    KERNEL(components),
    KERNEL(heaviest),
    KERNEL(correlated),
    {"count_lines", (DL_FUNC)&r_count_lines, 1},
    KERNEL(csa),
    KERNEL(enrichment),
    KERNEL(fold_terms),
    KERNEL(ensemble),
    KERNEL(fingerprint),
    KERNEL(forest),
    KERNEL(hits),
    {"is_special_file", (DL_FUNC)&r_is_special_file, 1},
    KERNEL(layout),
    KERNEL(leiden),
    KERNEL(link),
    KERNEL(listing),
    KERNEL(local_enrichment),
    KERNEL(mcl),
    KERNEL(module_hashes),
    KERNEL(module_ids),
    KERNEL(multiscale),
    KERNEL(rewire),
    KERNEL(nearest),
    KERNEL(ranking),
    {"read_blocks", (DL_FUNC)&r_read_blocks, 3},
    KERNEL(ridge),
    KERNEL(similarity),
    KERNEL(support),
    KERNEL(supporters),
    KERNEL(own_support),
    KERNEL(term_members),
    KERNEL(thresholds),
    KERNEL(uniform),
    {"write_lines", (DL_FUNC)&r_write_lines, 3},
    {NULL, NULL, 0}};
/* clang-format on */

attribute_visible void R_init_modwalk(DllInfo *dll) {
  R_registerRoutines(dll, NULL, routines, NULL, NULL);
  register_deferred_text(dll);
  register_stored_columns(dll);
  R_useDynamicSymbols(dll, FALSE);
  R_forceSymbols(dll, TRUE);
}
