// The rival of `sum.cpp`, or with an argument of `pairs.cpp`, by the standard's fastest calls. It checks nothing.
#include <unistd.h>

#include <charconv>
#include <cstring>

constexpr int BLOCK = 1 << 16, LONGEST = 32;
static char input[BLOCK + LONGEST], *at = input, *end = input, output[BLOCK + LONGEST], *out = output;

static long long number() {
    if (end - at < LONGEST) {
        end = (char*)memmove(input, at, end - at) + (end - at), at = input;
        end += read(0, end, BLOCK);
    }
    while (*at <= ' ') at++;
    long long value = 0;
    at = (char*)std::from_chars(at, end, value).ptr;
    return value;
}

static void line(long long value, bool is_last) {
    out = std::to_chars(out, out + LONGEST, value).ptr;
    *out++ = '\n';
    if (out >= output + BLOCK || is_last) out -= write(1, output, out - output);
}

int main(int arguments, char**) {
    int count = number();
    if (arguments > 1) {
        while (count--) line(number() + number(), count == 0);
    } else {
        unsigned long long sum = 0;
        while (count--) sum += number();
        line(sum, true);
    }
}
