// gridhop::in and gridhop::out stand in for cin and cout.

#pragma once
#include "input.h"
#include "own_operators.h"

namespace gridhop {
namespace detail {

// Our buffers stand in front of the C library's, so they are settled before it flushes or replaces a file.
inline std::FILE* flushed(std::FILE* file) {
    if (!file || file == stdout) output.flush();
    return file;
}

inline std::FILE* given_up(std::FILE* file) {
    if (file == stdin) cursor.restart();
    return flushed(file);
}

}  // namespace detail
}  // namespace gridhop

#define fflush(file) fflush(gridhop::detail::flushed(file))
#define fclose(file) fclose(gridhop::detail::flushed(file))
#define freopen(name, mode, file) freopen(name, mode, gridhop::detail::given_up(file))

// For `std::getline`, and for `std::cin` after `#define cin gridhop::in`.
namespace std {
namespace gridhop = ::gridhop;
using gridhop::getline;
}  // namespace std
