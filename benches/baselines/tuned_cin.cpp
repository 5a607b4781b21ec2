// The programs of `benches/programs` on cin and cout, with their usual tuning: tuned_cin sum|pairs|floats.
#include <iomanip>
#include <iostream>
#include <string>

template <class T>
static void pairs(int count) {
    for (T first, second; count-- && std::cin >> first >> second;) std::cout << first + second << '\n';
}

int main(int, char** words) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cout << std::fixed << std::setprecision(6);
    const std::string program = words[1];
    int count;
    std::cin >> count;
    if (program == "pairs") return pairs<long long>(count), 0;
    if (program == "floats") return pairs<double>(count), 0;
    unsigned long long sum = 0;
    for (long long number; count-- && std::cin >> number;) sum += number;
    std::cout << static_cast<long long>(sum) << '\n';
}
