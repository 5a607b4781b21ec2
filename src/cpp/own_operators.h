// A type for which the program has an `operator<<` on a std::ostream is printed by the stream. It
// would otherwise pass for whatever it converts to, as an enum does for an int.

#pragma once
#include "output.h"

namespace gridhop {
namespace detail {

// Passes for a std::ostream, but not with an operator that takes any stream, and so the writer too.
template <class>
struct Proxy {
    operator std::ostream&() const;
};

template <class T>
struct Type {
    static const bool IS_DECLARED = __is_class(T) || __is_union(T) || __is_enum(T);
    static const T& any();
};

// It has a `Result` only for the writer, and a class or an enum with such an operator.
template <class W, class T, bool = Type<T>::IS_DECLARED, class = Writer&>
struct WithOperator {};

template <class T>
struct WithOperator<Writer, T, true,
                    typename Only<char[sizeof(operator<<(Proxy<Global>(), Type<T>::any()), 1)]>::Result>
    : Only<T> {};

}  // namespace detail

// `W` makes it the most general of templates, so that one of the program's own comes first.
template <class W, class T>
typename detail::WithOperator<W, T>::Result operator<<(W&, const T& value) {
    detail::stream() << value;
    return detail::follow_stream(), out;
}

}  // namespace gridhop
