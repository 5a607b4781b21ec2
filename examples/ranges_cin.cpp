// ranges.cpp as most people would first write it. docs/profiling.md makes it faster.

#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

int main() {
    unsigned count, queries;
    std::cin >> count >> queries;
    std::vector<long long> sums(count + 1);
    for (unsigned index = 1; index <= count; ++index) {
        std::cin >> sums[index];
        sums[index] += sums[index - 1];
    }
    for (std::string kind; queries > 0; --queries) {
        unsigned first, last;
        std::cin >> kind >> first >> last;
        const long long sum = sums[last] - sums[first - 1];
        if (kind == "mean") {
            std::cout << std::fixed << std::setprecision(6) << double(sum) / (last - first + 1) << '\n';
        } else {
            std::cout << sum << '\n';
        }
    }
}
