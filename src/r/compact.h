/* Long columns that are stored as a rule. */
#ifndef MODWALK_R_COMPACT_H
#define MODWALK_R_COMPACT_H

#include "r/api.h"

#include <R_ext/Rdynload.h>

void register_compact_columns(DllInfo *dll);

#endif
