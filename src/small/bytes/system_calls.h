// This file starts without the C library, which is most of a small program's memory.
// To use printf, or any other part of a library, change this 0 to 1.
#define PLAIN_MAIN 0

#if !PLAIN_MAIN && __linux__ && __x86_64__ && __LP64__ && !__SANITIZE_ADDRESS__ && !defined(_GLIBCXX_DEBUG)
// The numbers of Linux's system calls.
const long READ = 0;
const long WRITE = 1;
const long EXIT_GROUP = 231;

static long call(long number, long file, const char* bytes, long count) {
    __asm__ volatile("syscall" : "+a"(number) : "D"(file), "S"(bytes), "d"(count) : "rcx", "r11", "memory");
    return number;
}

const long BLOCK = 1 << 11;
static long receive(char* bytes) { return call(READ, 0, bytes, BLOCK); }

static void transmit(const char* bytes, long count) {
    while (count > 0) {
        const long sent = call(WRITE, 1, bytes, count);
        if (sent <= 0) return;
        bytes += sent;
        count -= sent;
    }
}

static void solve();
int main() {}

// This takes the place of the C library's start, so none of that library is linked or mapped.
// Nothing may call it, nor have a local array, whose stack guard would need it.
extern "C" void __libc_start_main() {
    solve();
    call(EXIT_GROUP, 0, 0, 0);
}
#else
#include "fread.h"
#endif
