// Whole blocks through the C library.

namespace gridhop {
namespace detail {

// Gives the count of bytes: 0 at the end, and -1 if the input fails.
inline long receive(char* bytes, size_t most) {
    const size_t count = std::fread(bytes, 1, most, stdin);
    return count == 0 && std::ferror(stdin) ? -1 : static_cast<long>(count);
}

inline bool transmit(const char* bytes, size_t count) {
    return std::fwrite(bytes, 1, count, stdout) == count && std::fflush(stdout) == 0;
}

}  // namespace detail
}  // namespace gridhop
