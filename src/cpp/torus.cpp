#include "answers.h"
#include "numbers.h"

using namespace gridhop::detail;

static const size_t FIELDS = 6, MOST_AT_ONCE = 512, LONGEST_LINE = 23;

static GRIDHOP_INLINE unsigned ring_steps(unsigned size, unsigned from, unsigned to) {
    const unsigned direct = larger(from, to) - smaller(from, to);
    return smaller(direct, size - direct);
}

// Each torus is `rows columns r1 c1 r2 c2`.
static void solve(const unsigned* torus, size_t count, unsigned* steps) {
    for (size_t done = 0; done < count; ++done, torus += FIELDS) {
        steps[done] = ring_steps(torus[0], torus[2], torus[4]) + ring_steps(torus[1], torus[3], torus[5]);
    }
}

#ifdef GRIDHOP_AVX2
static GRIDHOP_AVX2 void solve_avx2(const unsigned* torus, size_t count, unsigned* steps) {
    for (size_t done = 0; done < count; done += 8, torus += 8 * FIELDS) {
        Eight sizes[4], lines[4];
        load_cases(torus, FIELDS, sizes), load_cases(torus + 2, FIELDS, lines);
        const Eight down = most(lines[0], lines[2]) - least(lines[0], lines[2]),
                    across = most(lines[1], lines[3]) - least(lines[1], lines[3]);
        store(steps + done, Vector(least(down, sizes[0] - down) + least(across, sizes[1] - across)));
    }
}
#endif

// The cases share all but their last four digits.
static void answer(const unsigned* tori, size_t count, unsigned first_case) {
    static unsigned steps[MOST_AT_ONCE];
    GRIDHOP_FASTEST(solve)(tori, count, steps);
    char label[16] = "#";
    const bool is_long = first_case >= 10000;
    const std::ptrdiff_t shared = is_long ? print(label + 1, first_case / 10000) - label : 1;
    char* at = output.reserve(count * LONGEST_LINE);
    for (size_t index = 0, ending = first_case % 10000; index < count; ++index, ++ending) {
        std::memcpy(at, label, 8);
        at = print_four(at + shared, ending, is_long ? 0 : leading_zeros(ending));
        *at++ = ' ';
        at = print(at, steps[index]);
        *at++ = '\n';
    }
    output.finish(at);
}

int main() {
    for (size_t cases = next_number(), done = 0, ready; done < cases;) {
        const unsigned* const tori = next_numbers(FIELDS, ready);
        const size_t count =
            smaller(smaller(cases - done, ready / FIELDS), smaller(MOST_AT_ONCE, 10000 - (done + 1) % 10000));
        if (count == 0) break;
        answer(tori, count, static_cast<unsigned>(done + 1));
        pass_numbers(count * FIELDS);
        done += count;
    }
    output.flush();
    return 0;
}
