#if __linux__ && __x86_64__ && __LP64__ && !__SANITIZE_ADDRESS__ && !defined(_GLIBCXX_DEBUG)
// This takes the place of the C library's start, so none of that library is linked or mapped.
// Nothing below may call it, nor have a local array, whose stack guard would need it.
static long call(long number, long file, const char* bytes, long count) {
    __asm__ volatile("syscall" : "+a"(number) : "D"(file), "S"(bytes), "d"(count) : "rcx", "r11", "memory");
    return number;
}

const long BLOCK = 1 << 11, READ = 0, WRITE = 1, EXIT_GROUP = 231;
static long receive(char* bytes) { return call(READ, 0, bytes, BLOCK); }
static void transmit(const char* bytes, long count) {
    for (long sent; count > 0 && (sent = call(WRITE, 1, bytes, count)) > 0; count -= sent) bytes += sent;
}

static void solve();
int main() {}
extern "C" void __libc_start_main() { solve(), call(EXIT_GROUP, 0, 0, 0); }
#else
#include "fread.h"
#endif
