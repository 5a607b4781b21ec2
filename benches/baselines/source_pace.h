// For the pace-setters: where the text comes from. A large file is mapped, so no byte is copied; anything else is read.
//
// A mapped page is in no cache, and the hardware's prefetcher stops at each page's edge. So a loop
// that first touches the text calls `ahead`. Pages behind are given back, which bounds the memory.
// -DREAD_ONLY never maps, as on a judge that refuses system calls. The text must end with a blank.
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>

using u8 = uint8_t;
#define INLINE static inline __attribute__((always_inline))

constexpr size_t READ = 1 << 16, PAGE = 4096, LARGE_PAGE = 2 << 20;
constexpr size_t AHEAD = 16384, WORTH_MAPPING = 1 << 20, GIVEN_BACK = 4 << 20;

INLINE void ahead(const u8* at) { __builtin_prefetch(at + AHEAD, 0, 2); }

// What is not yet scanned. A page on either side of it may be loaded.
static const u8 *unread, *unread_end;

static bool map_input() {
#ifdef READ_ONLY
    return false;
#endif
    struct stat file;
    if (fstat(0, &file) || !S_ISREG(file.st_mode) || size_t(file.st_size) < WORTH_MAPPING) return false;
    const size_t size = file.st_size;
    void* padded = mmap(nullptr, size + LARGE_PAGE + 2 * PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    // A large page of the file is mapped whole only at an address that is a multiple of its size.
    u8* text = (u8*)((uintptr_t(padded) + LARGE_PAGE) / LARGE_PAGE * LARGE_PAGE);
    if (mmap(text, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, 0, 0) == MAP_FAILED) return false;
    madvise(text, size, MADV_SEQUENTIAL), madvise(text, size, MADV_HUGEPAGE);
    unread = text, unread_end = text + size;
    mprotect(text + size / PAGE * PAGE, 2 * PAGE, PROT_READ | PROT_WRITE);
    memset((u8*)unread_end, ' ', 64);
    return true;
}

// Leaves at least 256 bytes unread, unless the input has fewer.
static void fill() {
    static const bool mapped = map_input();
    static const u8* kept = unread;
    alignas(PAGE) static u8 bytes[PAGE + READ + PAGE];
    if (mapped) {
        if (size_t(unread - kept) > GIVEN_BACK + PAGE) madvise((void*)kept, GIVEN_BACK, MADV_DONTNEED), kept += GIVEN_BACK;
    } else if (const size_t left = unread_end - unread; left < 256) {
        if (left) memmove(bytes + PAGE - left, unread, left);
        u8* end = bytes + PAGE + read(0, bytes + PAGE, READ);
        memset(bytes + PAGE - left - 8, ' ', 8), memset(end, ' ', 64);
        unread = bytes + PAGE - left, unread_end = end;
    }
}
