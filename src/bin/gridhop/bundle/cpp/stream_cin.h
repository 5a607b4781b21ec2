// Whole blocks through the buffers of std::cin and std::cout.

#include <iostream>

namespace gridhop {
namespace detail {

// Gives the count of bytes: 0 at the end.
inline long receive(char* bytes, size_t most) {
    return static_cast<long>(std::cin.rdbuf()->sgetn(bytes, static_cast<std::streamsize>(most)));
}

inline bool transmit(const char* bytes, size_t count) {
    return std::cout.write(bytes, static_cast<std::streamsize>(count)).flush().good();
}

}  // namespace detail
}  // namespace gridhop
