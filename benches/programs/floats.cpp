// A count, and then that many pairs of floats: prints the sum of each, to six places.
#include "gridhop.h"

int main() {
    int count;
    gridhop::in >> count;
    for (double first, second; count-- > 0;) {
        gridhop::in >> first >> second;
        gridhop::out << gridhop::fixed(first + second, 6) << '\n';
    }
}
