static unsigned ring_steps(unsigned size, unsigned from, unsigned to) {
    const unsigned direct = std::max(from, to) - std::min(from, to);
    return std::min(direct, size - direct);
}

int main() {
    unsigned cases = 0, rows, columns, r1, c1, r2, c2;
    take(cases);
    for (unsigned done = 0; done < cases; ++done) {
        if (!(take(rows) && take(columns) && take(r1) && take(c1) && take(r2) && take(c2))) break;
        put('#'), put_number(done + 1);
        put(' '), put_number(ring_steps(rows, r1, r2) + ring_steps(columns, c1, c2));
        end_line();
    }
    flush();
    return 0;
}
