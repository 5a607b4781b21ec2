static unsigned ring_steps(unsigned size, unsigned from, unsigned to) {
    const unsigned direct = std::max(from, to) - std::min(from, to);
    return std::min(direct, size - direct);
}

int main() {
    static Reader in;
    static Writer out;
    unsigned cases = 0, rows, columns, r1, c1, r2, c2;
    in.take(cases);
    for (unsigned done = 0; done < cases; ++done) {
        if (!(in.take(rows) && in.take(columns) && in.take(r1) && in.take(c1) && in.take(r2) && in.take(c2))) break;
        out.put('#'), out.number(done + 1);
        out.put(' '), out.number(ring_steps(rows, r1, r2) + ring_steps(columns, c1, c2));
        out.end_line();
    }
    return 0;
}
