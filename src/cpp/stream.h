// Bytes in and out. `receive` gives their count: 0 at the end, and -1 if the input fails.

#pragma once
#include "base.h"
#ifndef GRIDHOP_STDIO
#include "c_input.h"
#endif

namespace gridhop {
namespace detail {

#ifdef GRIDHOP_STDIO
inline long receive(char* bytes, size_t most) {
    const size_t count = std::fread(bytes, 1, most, stdin);
    return count == 0 && std::ferror(stdin) ? -1 : static_cast<long>(count);
}
#else
// An interactive problem needs input as soon as any has come. The call is declared here, under
// a symbol that no program takes, since its header would claim names such as `link` and `read`.
#define GRIDHOP_QUOTED(text) #text
#define GRIDHOP_SYMBOL(prefix, name) __asm__(GRIDHOP_QUOTED(prefix) name)
#ifdef _WIN32
int take(int file, char* bytes, unsigned most) GRIDHOP_SYMBOL(__USER_LABEL_PREFIX__, "_read");

inline long receive(char* bytes, size_t most) { return take(0, bytes, static_cast<unsigned>(most)); }
#else
long take(int file, const Span* places, int count) GRIDHOP_SYMBOL(__USER_LABEL_PREFIX__, "readv");

inline long receive(char* bytes, size_t most) {
    // On a Mac, GCC cannot start our streams ahead of the program's variables, which may have read.
    if (buffered().length > 0)
        return static_cast<long>(std::fread(bytes, 1, smaller(buffered().length, most), stdin));
    const Span place = {bytes, most};
    return take(0, &place, 1);
}
#endif
#endif

inline bool transmit(const char* bytes, size_t count) {
    return std::fwrite(bytes, 1, count, stdout) == count && std::fflush(stdout) == 0 && !std::ferror(stdout);
}

}  // namespace detail
}  // namespace gridhop
