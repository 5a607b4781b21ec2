// Check it:  gridhop check --tests tests -- main.cpp
// Submit it: gridhop bundle main.cpp -o submission.cpp

#include "gridhop.h"

int main() {
    int count;
    gridhop::in >> count;
    long long sum = 0;
    for (long long value; count-- > 0; sum += value) gridhop::in >> value;
    gridhop::out << sum << '\n';
}
