//! What a unit says of types, functions and variables.

use c_layout_core::{Convention, Function, Input, MemoryHost, Type, Unit};

use crate::{CPP, LINUX, config, file, text};

/// The function of this name, or the one that it points to.
fn function<'a>(unit: &'a Unit, name: &str) -> &'a Function {
    let (types, mut ty) = (unit.types(), unit.object(name).unwrap().ty);
    loop {
        match types[types.resolve(ty)] {
            Type::Function(id) => return &types[id],
            Type::Pointer(pointee) => ty = pointee,
            other => panic!("{name} is {other:?}"),
        }
    }
}

#[test]
fn types_are_spelt_as_c_writes_them() {
    let mut unit = text(LINUX, "struct A; typedef struct { int a; } T;").unwrap();
    for spelling in [
        "const char *",
        "char *const *volatile",
        "unsigned long[2][3]",
        "int *[2]",
        "int (*)[2]",
        "int (*)(void *, ...)",
        "void (*(*const [4])(int))(void)",
        "const T *(struct A *)",
        "int ()",
        "_Atomic(int) *",
    ] {
        let ty = unit.type_named(spelling).unwrap();
        assert_eq!(unit.spell(ty), spelling);
    }
}

#[test]
fn a_type_is_found_by_any_name_and_never_declared() {
    let mut unit = text(LINUX, "struct A { int a; };\n#define ALIAS struct A").unwrap();
    for name in ["struct A", "A", "ALIAS"] {
        assert_eq!(unit.type_named(name).ok(), unit.tag("A"));
    }
    for name in ["struct B", "B", "union A", "struct A a", "", "struct B { int b; }"] {
        assert!(unit.type_named(name).is_err(), "{name}");
    }
    assert!(unit.eval("sizeof(struct B *)").is_ok() && unit.tag("B").is_none());
}

#[test]
fn noreturn_in_every_spelling() {
    let source =
        "_Noreturn void a(void); void b(void) __attribute__((__noreturn__)); [[noreturn]] void c(void);
        __declspec(noreturn) void d(void); void e(int); void e(int) __attribute__((noreturn)); void e(int);
        void (*f)(void) __attribute__((noreturn)); [[gnu::noreturn]] void g(void), h(void);
        void returns(void (*callback)(void) __attribute__((noreturn)));";
    let unit = file("x86_64-pc-windows-msvc clang", source);
    for name in ["a", "b", "c", "d", "e", "f", "g", "h"] {
        assert!(function(&unit, name).is_noreturn, "{name}");
    }
    assert!(!function(&unit, "returns").is_noreturn);
}

#[test]
fn conventions_hold_only_where_the_target_has_them() {
    let source = "int __stdcall a(int); void *__fastcall b(int); int (__stdcall *c)(int); int __stdcall d(int, ...);
        typedef int __stdcall F(int); F e; int f(int) __attribute__((sysv_abi)); int g(int) __attribute__((regparm(2)));";
    use Convention::{C, Fastcall, Other, Stdcall, SysV64};
    for (setup, expected) in [
        ("i686-pc-windows-gnu", [Stdcall, Fastcall, Stdcall, C, Stdcall, C, Other]),
        ("i686-pc-windows-msvc", [Stdcall, Fastcall, Stdcall, C, Stdcall, C, Other]),
        ("x86_64-pc-windows-gnu", [C, C, C, C, C, SysV64, C]),
    ] {
        let unit = file(setup, source);
        assert_eq!(
            ["a", "b", "c", "d", "e", "f", "g"].map(|name| function(&unit, name).convention),
            expected
        );
    }
}

#[test]
fn redeclarations_merge() {
    let source =
        "int a(); int a(int n) __asm__(\"\" \"a64\"); int a(); static int b(void); int b(void) { return 0; }
        #pragma redefine_extname c c2\nextern __thread int c; int old(x) char x; { return x; }";
    let unit = file(LINUX, source);
    assert_eq!(unit.objects().len(), 4);
    assert!(function(&unit, "a").has_prototype && !function(&unit, "old").has_prototype);
    let [a, b, c] = ["a", "b", "c"].map(|name| unit.object(name).unwrap());
    assert_eq!(
        [&a.asm_label, &b.asm_label, &c.asm_label].map(Option::as_deref),
        [Some("a64"), None, Some("c2")]
    );
    assert!(b.is_static && !a.is_static && c.is_thread_local);
}

#[test]
fn a_parameter_keeps_its_declared_type_beside_the_passed_one() {
    let unit = file(LINUX, "void f(const int a[3], int n, char b[n], void c(void));");
    let spelt = function(&unit, "f")
        .params
        .iter()
        .map(|it| format!("{} / {}", unit.spell(it.declared), unit.spell(it.ty)));
    let expected =
        ["const int[3] / const int *", "int / int", "char[] / char *", "void (void) / void (*)(void)"];
    assert_eq!(spelt.collect::<Vec<_>>(), expected);
}

#[test]
fn only_extern_c_has_c_linkage() {
    let source =
        "int a(int); int b(long); namespace n { extern \"C\" { int b(int); int v; } int c(); int w; } int x;";
    let unit = file(CPP, source);
    let linkages =
        ["a", "n::b", "v", "n::c", "n::w", "x"].map(|name| unit.object(name).unwrap().has_cpp_linkage);
    assert_eq!(linkages, [true, false, false, true, true, false]);
    assert_eq!(unit.spell(unit.object("b").unwrap().ty), "int (int)");
}

#[test]
fn top_level_types_count_a_record_and_its_typedefs_once() {
    let source =
        "#include \"other.h\"\ntypedef struct A { struct Nested { int a; } n; } A, AlsoA; struct Forward;
        typedef struct { int a; } B, AlsoB; enum E { X }; enum { Y }; typedef struct Other O; typedef int I;";
    let mut host = MemoryHost::default().with_file("other.h", "struct Other { int a; };");
    let config = c_layout_core::Config { base_dir: "".into(), ..config(LINUX) };
    let unit = Unit::parse(&config, &[Input::Text(source.into())], &mut host).unwrap();
    let names: Vec<String> = unit.top_level_types().into_iter().map(|ty| unit.spell(ty)).collect();
    assert_eq!(names, ["struct A", "B", "enum E", "O", "I"]);
}

#[test]
fn a_unit_can_be_cached_across_threads() {
    let unit = file(LINUX, "#define st_atime st_atim.tv_sec");
    let expansion = std::thread::spawn(move || { unit }.expand("st_atime")).join().unwrap();
    assert_eq!(expansion.unwrap(), "st_atim.tv_sec");
}
