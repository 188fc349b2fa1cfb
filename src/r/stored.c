/* R finds a saved column's reader by the name of its class. No object of these
 * classes is made: R/data-stored.R gives an ordinary vector instead. */
#include "r/stored.h"

#include <R_ext/Altrep.h>

static SEXP read_column(SEXP class, SEXP state) {
  (void)class;
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("modwalk"))));
  SEXP call = PROTECT(Rf_lang2(Rf_install("restore_column"), state));
  SEXP column = Rf_eval(call, package);
  UNPROTECT(3);
  return column;
}

void register_stored_columns(DllInfo *dll) {
  const R_altrep_class_t classes[] = {
      R_make_altreal_class("compact_double", "modwalk", dll),
      R_make_altinteger_class("compact_integer", "modwalk", dll),
      R_make_altlogical_class("compact_logical", "modwalk", dll),
      R_make_altstring_class("compact_string", "modwalk", dll)};
  for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
    R_set_altrep_Unserialize_method(classes[i], read_column);
  }
}
