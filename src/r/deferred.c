#include "r/deferred.h"

#include <R_ext/Altrep.h>
#include <string.h>

static R_altrep_class_t deferred_class;

/* The first datum is a list of these, and the second the text once written. */
enum { KEYS, WRITER, PARTS, FIELDS };

static SEXP part(SEXP x, int which) {
  return VECTOR_ELT(R_altrep_data1(x), which);
}

static WriteCell *writer(SEXP x) {
  WriteCell *write;
  memcpy((void *)&write, RAW(part(x, WRITER)), sizeof write);
  return write;
}

SEXP deferred_text(SEXP keys, WriteCell *write, SEXP parts) {
  SEXP fields = PROTECT(Rf_allocVector(VECSXP, FIELDS));
  SET_VECTOR_ELT(fields, KEYS, keys);
  SET_VECTOR_ELT(fields, PARTS, parts);
  SET_VECTOR_ELT(fields, WRITER, Rf_allocVector(RAWSXP, sizeof write));
  memcpy(RAW(VECTOR_ELT(fields, WRITER)), (void *)&write, sizeof write);
  SEXP x = R_new_altrep(deferred_class, fields, R_NilValue);
  UNPROTECT(1);
  return x;
}

static R_xlen_t text_length(SEXP x) {
  return XLENGTH(part(x, KEYS));
}

static SEXP written(SEXP x) {
  if (R_altrep_data2(x) == R_NilValue) {
    SEXP text = PROTECT(Rf_allocVector(STRSXP, text_length(x)));
    const double *const keys = REAL(part(x, KEYS));
    WriteCell *const write = writer(x);
    for (R_xlen_t i = 0; i < XLENGTH(text); i++) {
      SET_STRING_ELT(
          text, i, ISNAN(keys[i]) ? NA_STRING : write(keys[i], part(x, PARTS)));
    }
    R_set_altrep_data2(x, text);
    UNPROTECT(1);
  }
  return R_altrep_data2(x);
}

static SEXP text_elt(SEXP x, R_xlen_t i) {
  return STRING_ELT(written(x), i);
}

static void text_set_elt(SEXP x, R_xlen_t i, SEXP value) {
  PROTECT(value);
  SET_STRING_ELT(written(x), i, value);
  UNPROTECT(1);
}

static void *text_pointer(SEXP x, Rboolean writeable) {
  (void)writeable;
  return (void *)STRING_PTR_RO(written(x));
}

static SEXP text_subset(SEXP x, SEXP i, SEXP call) {
  (void)call;
  if (R_altrep_data2(x) != R_NilValue) {
    return NULL;
  }
  SEXP subset = PROTECT(Rf_lang3(R_BracketSymbol, part(x, KEYS), i));
  SEXP keys = PROTECT(Rf_eval(subset, R_BaseEnv));
  SEXP text = deferred_text(keys, writer(x), part(x, PARTS));
  UNPROTECT(2);
  return text;
}

void register_deferred_text(DllInfo *dll) {
  deferred_class = R_make_altstring_class("deferred_text", "modwalk", dll);
  R_set_altrep_Length_method(deferred_class, text_length);
  R_set_altstring_Elt_method(deferred_class, text_elt);
  R_set_altstring_Set_elt_method(deferred_class, text_set_elt);
  R_set_altvec_Dataptr_method(deferred_class, text_pointer);
  R_set_altvec_Extract_subset_method(deferred_class, text_subset);
}
