#include <cstdio>

const long BLOCK = 1 << 16;
static long receive(char* bytes) { return std::fread(bytes, 1, BLOCK, stdin); }
static void transmit(const char* bytes, long count) { std::fwrite(bytes, 1, count, stdout); }

static void solve();
int main() { solve(); }
