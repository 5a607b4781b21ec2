// Input as soon as any has come, which an interactive problem needs.

#include <unistd.h>

namespace gridhop {
namespace detail {

// Gives the count of bytes: 0 at the end, and -1 if the input fails.
inline long receive(char* bytes, size_t most) { return ::read(0, bytes, static_cast<unsigned>(most)); }

inline bool transmit(const char* bytes, size_t count) {
    return std::fwrite(bytes, 1, count, stdout) == count && std::fflush(stdout) == 0;
}

}  // namespace detail
}  // namespace gridhop
