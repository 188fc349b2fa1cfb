/* A table can have ten million cells of text, of which few are ever read. So
 * this character vector holds a number for each, and writes them all when one
 * is read. A subset of it stays deferred, and saving it saves plain text. */
#ifndef MODWALK_R_DEFERRED_H
#define MODWALK_R_DEFERRED_H

#include "r/api.h"

#include <R_ext/Rdynload.h>

/* The text for a key that is not NA. */
typedef SEXP WriteCell(double key, SEXP parts);

/* `keys` is a double vector, and `parts` whatever else `write` needs. */
SEXP deferred_text(SEXP keys, WriteCell *write, SEXP parts);

void register_deferred_text(DllInfo *dll);

#endif
