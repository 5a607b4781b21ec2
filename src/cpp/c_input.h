// The text in the C library's buffer for standard input. Each library keeps it in fields that its own
// `getc` macro reads.

#pragma once
#include "base.h"

namespace gridhop {
namespace detail {

#ifdef _UCRT
extern "C" int _get_stream_buffer_pointers(std::FILE*, char***, char***, int**);
#endif

// Passes so many of the bytes that have arrived, and returns the rest. An unknown library shows none.
GRIDHOP_INLINE Span buffered_after(int passed) {
#if defined(__GLIBC__)
    const char* const at = stdin->_IO_read_ptr += passed;
    const long count = stdin->_IO_read_end - at;
#elif defined(__APPLE__)
    const char* const at = reinterpret_cast<char*>(stdin->_p += passed);
    const long count = stdin->_r -= passed;
#elif defined(_UCRT)
    char** place;
    int* left;
    _get_stream_buffer_pointers(stdin, 0, &place, &left);
    const char* const at = *place += passed;
    const long count = *left -= passed;
#elif defined(_WIN32)
    const char* const at = stdin->_ptr += passed;
    const long count = stdin->_cnt -= passed;
#else
    const char* const at = 0;
    const long count = passed;
#endif
    const Span rest = {at, static_cast<size_t>(larger(count, 0L))};
    return rest;
}

GRIDHOP_INLINE Span buffered() { return buffered_after(0); }

}  // namespace detail
}  // namespace gridhop
