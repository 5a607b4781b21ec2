// Some numbers, and then queries: `sum FIRST LAST` or `mean FIRST LAST`, counted from 1.

#include <string>
#include <vector>

#include "gridhop.h"

int main() {
    unsigned count, queries;
    gridhop::in >> count >> queries;
    std::vector<long long> sums(count + 1);
    for (unsigned index = 1; index <= count; ++index) {
        gridhop::in >> sums[index];
        sums[index] += sums[index - 1];
    }
    for (std::string kind; queries > 0; --queries) {
        unsigned first, last;
        gridhop::in >> kind >> first >> last;
        const long long sum = sums[last] - sums[first - 1];
        if (kind == "mean") {
            gridhop::out << gridhop::fixed(double(sum) / (last - first + 1), 6) << '\n';
        } else {
            gridhop::out << sum << '\n';
        }
    }
}
