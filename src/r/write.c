/* Tells pipes, sockets and devices from files, which R's file.info() cannot. */

#include "r/api.h"

#include <sys/stat.h>

SEXP r_is_special_file(SEXP path) {
  if (!Rf_isString(path) || XLENGTH(path) != 1) {
    Rf_error("expected a path");
  }
  const char *const name =
      R_ExpandFileName(Rf_translateChar(STRING_ELT(path, 0)));
  struct stat about;
  return Rf_ScalarLogical(stat(name, &about) == 0 && !S_ISREG(about.st_mode) &&
                          !S_ISDIR(about.st_mode));
}
