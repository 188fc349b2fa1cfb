/* Lets R read the long columns that format 2 saved as ALTREP objects. */
#ifndef MODWALK_R_STORED_H
#define MODWALK_R_STORED_H

#include "r/api.h"

#include <R_ext/Rdynload.h>

void register_stored_columns(DllInfo *dll);

#endif
