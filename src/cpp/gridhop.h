// gridhop::in and gridhop::out stand in for cin and cout. They share the C library's buffers, unless
// GRIDHOP_PRIVATE_INPUT or GRIDHOP_PRIVATE_OUTPUT says that nothing else reaches that stream.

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
    if (file == stdin) {
        buffers().from_input.take_back();
        check_end_of_number();
        report_untested();
        cursor.restart();
        in.clear();
    }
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
