/* Long columns that are stored as a rule, and expanded only when R asks for
 * their memory. The rule is list(values, at, each, length). Without `at`, the
 * values repeat as in rep(values, each = each, length.out = length). With it,
 * they stand at those ascending positions, counted from 1, among zeros. */
#include "r/compact.h"
#include "r/bridge.h"

#include <R_ext/Altrep.h>

enum { VALUES, AT, EACH, LENGTH_OUT, RULE_FIELDS };

static R_altrep_class_t doubles, integers, logicals, strings;

static SEXP part(SEXP x, int which) {
  return VECTOR_ELT(R_altrep_data1(x), which);
}

static R_xlen_t column_length(SEXP x) {
  return INTEGER(part(x, LENGTH_OUT))[0];
}

/* The place of element `i` among the values, or -1 if it is a zero. */
static int value_of(SEXP x, R_xlen_t i) {
  SEXP rule = R_altrep_data1(x);
  SEXP positions = VECTOR_ELT(rule, AT);
  const int n = LENGTH(VECTOR_ELT(rule, VALUES));
  if (Rf_isNull(positions)) {
    return (int)i / INTEGER(VECTOR_ELT(rule, EACH))[0] % n;
  }
  const int *const at = INTEGER(positions);
  int low = 0;
  for (int high = n; low < high;) {
    const int middle = low + (high - low) / 2;
    if (at[middle] <= i) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < n && at[low] == i + 1 ? low : -1;
}

static double double_at(SEXP x, R_xlen_t i) {
  const int k = value_of(x, i);
  return k < 0 ? 0 : REAL(part(x, VALUES))[k];
}

static int int_at(SEXP x, R_xlen_t i) {
  const int k = value_of(x, i);
  return k < 0 ? 0 : INTEGER(part(x, VALUES))[k];
}

static SEXP string_at(SEXP x, R_xlen_t i) {
  return STRING_ELT(part(x, VALUES), value_of(x, i));
}

/* An ordinary vector, by the R function that also enforces the limit. */
static SEXP expand(SEXP x) {
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("modwalk"))));
  SEXP call = PROTECT(Rf_lang2(Rf_install("expand_rule"), R_altrep_data1(x)));
  SEXP plain = Rf_eval(call, package);
  UNPROTECT(3);
  return plain;
}

static SEXP column_copy(SEXP x, Rboolean deep) {
  (void)deep;
  return expand(x);
}

static const void *memory_if_expanded(SEXP x) {
  SEXP plain = R_altrep_data2(x);
  return Rf_isNull(plain) ? NULL : DATAPTR_RO(plain);
}

static void *column_memory(SEXP x, Rboolean writable) {
  (void)writable;
  if (Rf_isNull(R_altrep_data2(x))) {
    R_set_altrep_data2(x, expand(x));
  }
  return (void *)memory_if_expanded(x);
}

static SEXP column_rule(SEXP x) {
  return R_altrep_data1(x);
}

static R_altrep_class_t class_for(SEXP values) {
  switch (TYPEOF(values)) {
  case REALSXP:
    return doubles;
  case INTSXP:
    return integers;
  case LGLSXP:
    return logicals;
  case STRSXP:
    return strings;
  default:
    reject("values");
  }
}

static bool is_count(SEXP x) {
  return TYPEOF(x) == INTSXP && XLENGTH(x) == 1 && INTEGER(x)[0] > 0;
}

static bool is_rule(SEXP rule) {
  if (TYPEOF(rule) != VECSXP || XLENGTH(rule) != RULE_FIELDS ||
      !is_count(VECTOR_ELT(rule, EACH)) ||
      !is_count(VECTOR_ELT(rule, LENGTH_OUT))) {
    return false;
  }
  SEXP values = VECTOR_ELT(rule, VALUES);
  SEXP at = VECTOR_ELT(rule, AT);
  return Rf_isNull(at) ? Rf_xlength(values) > 0
                       : TYPEOF(at) == INTSXP && TYPEOF(values) != STRSXP &&
                             XLENGTH(at) == Rf_xlength(values);
}

SEXP r_compact_column(SEXP rule) {
  if (!is_rule(rule)) {
    reject("column");
  }
  SEXP x = R_new_altrep(class_for(VECTOR_ELT(rule, VALUES)), rule, R_NilValue);
  /* R then changes only copies, and the rule stays true. */
  MARK_NOT_MUTABLE(x);
  return x;
}

SEXP r_compact_rule(SEXP x) {
  const bool compact =
      R_altrep_inherits(x, doubles) || R_altrep_inherits(x, integers) ||
      R_altrep_inherits(x, logicals) || R_altrep_inherits(x, strings);
  return compact ? column_rule(x) : R_NilValue;
}

static SEXP column_restore(SEXP class, SEXP rule) {
  (void)class;
  return r_compact_column(rule);
}

static R_altrep_class_t with_shared_methods(R_altrep_class_t class) {
  R_set_altrep_Length_method(class, column_length);
  R_set_altrep_Duplicate_method(class, column_copy);
  R_set_altrep_Serialized_state_method(class, column_rule);
  R_set_altrep_Unserialize_method(class, column_restore);
  R_set_altvec_Dataptr_method(class, column_memory);
  R_set_altvec_Dataptr_or_null_method(class, memory_if_expanded);
  return class;
}

/* Saved tables refer to the classes by these names. */
void register_compact_columns(DllInfo *dll) {
  doubles = with_shared_methods(
      R_make_altreal_class("compact_double", "modwalk", dll));
  integers = with_shared_methods(
      R_make_altinteger_class("compact_integer", "modwalk", dll));
  logicals = with_shared_methods(
      R_make_altlogical_class("compact_logical", "modwalk", dll));
  strings = with_shared_methods(
      R_make_altstring_class("compact_string", "modwalk", dll));
  R_set_altreal_Elt_method(doubles, double_at);
  R_set_altinteger_Elt_method(integers, int_at);
  R_set_altlogical_Elt_method(logicals, int_at);
  R_set_altstring_Elt_method(strings, string_at);
}
