#include <cstdlib>

static const unsigned MAX_SIDE = 10000, SPARE_PLACES = 32, NOWHERE = 1u << 30;

// False if the input ends, or holds a value out of range.
static bool fill_index(Reader& in, unsigned* places, unsigned side) {
    for (unsigned row = 0; row < side; ++row) {
        for (unsigned column = 0; column < side;) {
            if (!in.fill()) return false;
            const unsigned count = std::min(side - column, static_cast<unsigned>(in.end - in.next));
            if (!FASTEST(scatter)(places, side * side, in.next, count, row * (side + 1) + column)) return false;
            in.next += count;
            column += count;
        }
    }
    std::fill(places + side * side, places + side * side + SPARE_PLACES, NOWHERE);
    return true;
}

int main() {
    static Reader in;
    static Writer out;
    unsigned cases = 0, side, largest = 0, *places = 0;
    in.take(cases);
    for (unsigned done = 0; done < cases && in.take(side) && side > 0 && side <= MAX_SIDE; ++done) {
        if (side > largest) {
            // Fresh zeros cost nothing until they are touched; a vector would write them.
            std::free(places);
            places = static_cast<unsigned*>(std::calloc(side * side + SPARE_PLACES, sizeof *places));
            largest = side;
        }
        if (!places || !fill_index(in, places, side)) break;
        const Chain best = FASTEST(longest_chain)(places, side * side, side + 1);
        out.put('#'), out.number(done + 1);
        out.put(' '), out.number(best.start);
        out.put(' '), out.number(best.length);
        out.end_line();
    }
    std::free(places);
    return 0;
}
