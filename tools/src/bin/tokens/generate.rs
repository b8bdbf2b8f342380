//! Random macros that call, paste, quote and shadow each other.

use fastrand::Rng;

pub const PRELUDE: &str = "#define E\n#define S(...) #__VA_ARGS__\n#define X(...) S(__VA_ARGS__)\n";

const MACROS: [(&str, &[&str]); 6] = [
    ("A", &[]),
    ("B", &[]),
    ("F", &["x"]),
    ("G", &["x", "y"]),
    ("V", &["x", "__VA_ARGS__"]),
    ("W", &["__VA_ARGS__"]),
];

pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = String::from(PRELUDE);
    for (name, parameters) in MACROS {
        let list = parameters.join(",").replace("__VA_ARGS__", "...");
        let list = if list.is_empty() { list } else { format!("({list})") };
        text += &format!("#define {name}{list} {}\n", sequence(&mut rng, parameters, 2, true));
    }
    let uses = sequence(&mut rng, &[], 3, false) + " " + &sequence(&mut rng, &[], 3, false);
    text + &format!("{uses} ; X({uses})\n")
}

fn sequence(rng: &mut Rng, parameters: &[&str], depth: u32, is_body: bool) -> String {
    let mut text = String::new();
    for _ in 0..rng.usize(..4) {
        let item = item(rng, parameters, depth, is_body);
        let would_join = text.ends_with(|c: char| c.is_alphanumeric() || "_+".contains(c));
        text += if would_join && !item.starts_with('(') || rng.bool() { " " } else { "" };
        text += &item;
    }
    text
}

fn item(rng: &mut Rng, parameters: &[&str], depth: u32, is_body: bool) -> String {
    let word = |rng: &mut Rng| match rng.choice(parameters) {
        Some(parameter) if rng.u8(..4) != 0 => parameter,
        _ => ["A", "B", "E", "F", "G", "V", "W", "a"][rng.usize(..8)],
    };
    let inner = |rng: &mut Rng| sequence(rng, parameters, depth - 1, is_body);
    let is_variadic = parameters.contains(&"__VA_ARGS__");
    match rng.u8(..12) {
        0 if is_body => format!("{} ## {}", word(rng), word(rng)),
        1 if !parameters.is_empty() => format!("#{}", parameters[0]),
        2 if is_variadic => "(a, ## __VA_ARGS__)".into(),
        3 if is_variadic && depth == 2 => format!("__VA_OPT__({})", inner(rng)),
        4 | 5 if depth > 0 => format!("{}({})", ["F", "V", "W", ""][rng.usize(..4)], inner(rng)),
        6 | 7 if depth > 0 => format!("{}({},{})", ["G", "V", "W"][rng.usize(..3)], inner(rng), inner(rng)),
        8 => "+".into(),
        _ => word(rng).into(),
    }
}
