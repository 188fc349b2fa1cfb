/* What R cannot do when it writes a file: tell pipes, sockets and devices from
 * files, and notice a disk that fills during the last write. */

#include "r/api.h"

#include <stdbool.h>
#include <sys/stat.h>
#include <zlib.h>

static const char *read_path(SEXP path) {
  if (!Rf_isString(path) || XLENGTH(path) != 1) {
    Rf_error("expected a path");
  }
  return R_ExpandFileName(Rf_translateChar(STRING_ELT(path, 0)));
}

SEXP r_is_special_file(SEXP path) {
  struct stat about;
  return Rf_ScalarLogical(stat(read_path(path), &about) == 0 &&
                          !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode));
}

/* Returns whether every byte was written. */
SEXP r_write_lines(SEXP lines, SEXP path, SEXP gzip) {
  if (!Rf_isString(lines)) {
    Rf_error("expected lines of text");
  }
  const SEXP *const line = STRING_PTR_RO(lines);
  const char *const mode = Rf_asLogical(gzip) == 1 ? "wb" : "wbT";
  gzFile file = gzopen(read_path(path), mode);
  bool whole = file != NULL;
  for (R_xlen_t i = 0; whole && i < XLENGTH(lines); i++) {
    const int n = LENGTH(line[i]);
    whole = gzwrite(file, CHAR(line[i]), (unsigned)n) == n &&
            gzputc(file, '\n') == '\n';
  }
  return Rf_ScalarLogical(gzclose(file) == Z_OK && whole);
}
