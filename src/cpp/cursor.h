// The reader's place in the text. It shares the C library's buffer unless GRIDHOP_PRIVATE_INPUT is defined.

#pragma once
#include "c_input.h"
#include "reading.h"

#ifdef GRIDHOP_PRIVATE_INPUT
#include "private_cursor.h"
#else
#include "shared_cursor.h"
#endif
