//! Which C++ classes a call passes through a hidden pointer.

use super::*;

/// From clang 22's code for `void f(s)` and `s g()` on x86-64 Linux and MSVC, and g++ 12's on Linux.
/// `Everywhere` also stands for a class on which they differ, as over MSVC's small classes with destructors.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum ByAddress {
    Never,
    MsvcResult,
    Msvc,
    Everywhere,
}
use ByAddress::*;

fn passing(setup: &str, source: &str) -> (bool, bool) {
    let unit = file(setup, source);
    let Type::Record(id) = unit.types()[unit.tag("s").unwrap()] else { panic!("{source}") };
    (unit.types()[id].is_passed_by_address, unit.types()[id].is_returned_by_address)
}

#[test]
fn classes_are_passed_as_the_compilers_pass_them() {
    for (when, source) in [
        (Never, "struct s { int a; };"),
        (Everywhere, "struct s { int a; ~s(); };"),
        (Never, "struct s { int a; ~s() = default; };"),
        (Everywhere, "struct s { int a; s(const s &); };"),
        (Everywhere, "struct s { int a; s(s &&) noexcept {} };"),
        (Never, "struct s { int a; s(const s &) = default; };"),
        (Everywhere, "struct s { int a; s(const s &) = delete; };"),
        (Msvc, "struct s { int a; s(const s &) = delete; s(s &&) = default; };"),
        (MsvcResult, "struct s { int a; s(const s &) = default; s(s &&) = delete; };"),
        (Everywhere, "struct s { int a; s &operator=(s &&); };"),
        (MsvcResult, "struct s { int a; s &operator=(const s &); };"),
        (MsvcResult, "struct s { int a; s &operator=(const s &) = delete; };"),
        (MsvcResult, "struct s { int a; s(); explicit s(int); s(const s *); s(const s &, int); };"),
        (Everywhere, "struct s { int a; s(const s &, int = 0); };"),
        (Everywhere, "struct s { int a; typedef const s &ref; s(ref); };"),
        (Everywhere, "struct s; using t = s; struct s { int a; s(t const &other); };"),
        (MsvcResult, "struct m; struct s { int a; s(const m &); };"),
        (Everywhere, "struct s { int a; s(const s &); }; inline s::s(const s &) = default;"),
        (MsvcResult, "struct s { int a; template <class T> s(const T &); };"),
        (MsvcResult, "class s { int a; };"),
        (MsvcResult, "struct s { const int a; };"),
        (Never, "struct s { int a; int get() const; static s make(); };"),
        (Everywhere, "struct m { int a; ~m(); }; struct s { m v[1][1]; };"),
        (Everywhere, "struct m { int a; m(const m &); }; struct s { struct { m v; } w; };"),
        (Never, "struct m { int a; ~m(); }; struct s { int a; static m w; };"),
        (Msvc, "struct m { int a; m(m &&) = default; }; struct s { m v; };"),
        (Everywhere, "struct m { int a; m(m &&) = default; }; struct s { m v; ~s() = default; };"),
        (
            Everywhere,
            "struct m { int a; m(const m &) = default; template <class T> m(T &&); }; struct s { m v; };",
        ),
        (MsvcResult, "struct s { int &a; ~s() = default; };"),
        (Everywhere, "struct s { int &&a; ~s() = default; };"),
    ] {
        assert_eq!(passing(CPP, source), (when == Everywhere, when == Everywhere), "{source}");
        let on_msvc = passing("x86_64-pc-windows-msvc -x c++", source);
        assert_eq!(on_msvc, (when >= Msvc, when >= MsvcResult), "MSVC: {source}");
    }
}

#[test]
fn a_class_that_is_not_understood_is_assumed_to_go_by_address() {
    for source in ["struct s;", "struct b {}; struct s : b {};", "struct s { virtual void f(); };"] {
        assert_eq!(passing(CPP, source), (true, true), "{source}");
    }
    assert_eq!(passing("x86_64-pc-windows-msvc", "struct s { const int a; };"), (false, false));
}

#[test]
fn unbalanced_parameters_do_not_cost_a_class_its_neighbours() {
    for parameters in ["(s < a ) , b >)", "(s [ ) ])", "(s ( ])", "("] {
        let mut unit =
            file(CPP, &format!("struct before {{ int a; }}; struct s {{ int a; s{parameters}; }};"));
        assert_eq!(int(&mut unit, "sizeof(before)"), 4);
    }
}
