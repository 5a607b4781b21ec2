// gridhop::in and gridhop::out stand in for cin and cout.

#pragma once
#include "input.h"
#include "output.h"

namespace gridhop {
namespace detail {

// Our buffers stand in front of the C library's, so they are settled before it flushes or replaces a file.
inline std::FILE* flushed(std::FILE* file) {
    if (!file || file == stdout) output.flush();
    return file;
}

inline std::FILE* given_up(std::FILE* file) {
    if (file == stdin) settle(), cursor.restart(), in.clear();
    return flushed(file);
}

}  // namespace detail
}  // namespace gridhop

#define fflush(file) fflush(gridhop::detail::flushed(file))
#define fclose(file) fclose(gridhop::detail::flushed(file))
#define freopen(name, mode, file) freopen(name, mode, gridhop::detail::given_up(file))

// A program that mixes our streams with cin or cout needs those to stay on the C library's buffers.
#ifdef GRIDHOP_SHARED_INPUT
#define sync_with_stdio(whether) sync_with_stdio()
#else
#ifdef GRIDHOP_SHARED_OUTPUT
#define sync_with_stdio(whether) sync_with_stdio()
#endif
#endif

// For `std::getline`, and for `std::cin` after `#define cin gridhop::in`.
namespace std {
namespace gridhop = ::gridhop;
using gridhop::getline;
}  // namespace std
