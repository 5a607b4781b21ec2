#include <iostream>

const long BLOCK = 1 << 16;
static long receive(char* bytes) { return std::cin.rdbuf()->sgetn(bytes, BLOCK); }
static void transmit(const char* bytes, long count) { std::cout.write(bytes, count); }

static void solve();
int main() { solve(); }
