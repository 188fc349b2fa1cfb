/* The text that names a prediction's supporters. */
#include "r/bridge.h"
#include "r/deferred.h"

#include <string.h>

enum { N_NAMED = 3 };
static const char *const RANKS[N_NAMED] = {"first", "second", "third"};

/* The key is a place among the supporters, from 1, or 0 for none. */
static SEXP join_names(double key, SEXP args) {
  SEXP names = field(args, "names");
  const void *const mark = vmaxget();
  const char *name[N_NAMED];
  size_t room = 1;
  int n = 0;
  for (int w = 0; w < N_NAMED && key > 0; w++) {
    const int protein = INTEGER(field(args, RANKS[w]))[(int)key - 1];
    if (protein > 0) {
      name[n] = Rf_translateCharUTF8(STRING_ELT(names, protein - 1));
      room += strlen(name[n++]) + 2;
    }
  }
  /* R collects no garbage until the whole column is written. */
  char small[256];
  char *const text = room <= sizeof small ? small : R_alloc(room, 1);
  size_t length = 0;
  for (int k = 0; k < n; k++) {
    for (const char *c = k > 0 ? ", " : ""; *c; c++) {
      text[length++] = *c;
    }
    for (const char *c = name[k]; *c; c++) {
      text[length++] = *c;
    }
  }
  SEXP cell = Rf_mkCharLenCE(text, (int)length, CE_UTF8);
  vmaxset(mark);
  return cell;
}

SEXP r_supporters(SEXP args, SEXP control) {
  (void)control;
  if (TYPEOF(field(args, "names")) != STRSXP) {
    reject("names");
  }
  const int n = field_length(args, RANKS[0]);
  for (int w = 0; w < N_NAMED; w++) {
    read_ints(args, RANKS[w], n, 0, field_length(args, "names"));
  }
  read_doubles(args, "keys", field_length(args, "keys"), 0, n);
  return deferred_text(field(args, "keys"), join_names, args);
}
