//! A C compiler's command line. Each flag is honoured, known to be harmless, or refused.

pub(crate) mod microsoft;
mod split;
mod tables;

use crate::error::Error;
use crate::lex::is_word_byte;
use crate::target::LayoutFlags;
use tables::{ABI_OPTIONS, HARMLESS, SANITIZERS, WITH_MACROS, WITH_VALUES};

/// The part of the search path that a flag adds a directory to, in the order of search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DirKind {
    Quote,
    User,
    Framework,
    System,
    After,
}

/// The flags of a C compiler, understood.
///
/// ```
/// use c_layout_core::Flags;
///
/// let flags = Flags::parse(&Flags::split(r#"-I "my headers" -DNDEBUG -O2 -fshort-enums"#)?)?;
/// assert_eq!(flags.layout.short_enums, Some(true));
/// assert!(Flags::parse(&["-fsso-struct=big-endian".into()]).is_err());
/// # Ok::<(), c_layout_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Flags {
    /// The flags that change layout.
    pub layout: LayoutFlags,
    /// Whether the language is C++.
    pub is_cpp: bool,
    /// The year of the standard that `-std=` names.
    pub standard: Option<u16>,
    /// Whether `-std=` names an ISO dialect rather than a GNU one.
    pub is_strict: bool,
    pub(crate) dirs: Vec<(DirKind, String)>,
    pub(crate) sysroot: Option<String>,
    pub(crate) isysroot: Option<String>,
    pub(crate) no_system_dirs: bool,
    pub(crate) no_builtin_dir: bool,
    pub(crate) no_cpp_dirs: bool,
    pub(crate) is_freestanding: bool,
    pub(crate) has_trigraphs: bool,
    /// `-undef`.
    pub(crate) no_target_macros: bool,
    /// The directives that flags such as `-O2` come to.
    pub(crate) implied: String,
    /// The directives that `-D` and `-U` come to.
    pub(crate) definitions: String,
    /// `-imacros`.
    pub(crate) macro_includes: Vec<String>,
    /// `-include`.
    pub(crate) forced_includes: Vec<String>,
    /// The flags about the processor, whose meaning depends on the target.
    pub(crate) machine: Vec<String>,
    /// The sanitizers that are on.
    pub(crate) sanitizers: Vec<String>,
    /// MSVC's options that define macros.
    microsoft: Vec<String>,
    /// The command line as it was given.
    words: Vec<String>,
}

impl Flags {
    /// Splits a command line into words as a Unix shell does, but keeps the backslashes of Windows paths.
    ///
    /// # Errors
    /// If a quote is never closed.
    pub fn split(line: &str) -> Result<Vec<String>, Error> {
        split::words(line)
    }

    /// Whether `flag`, as a word of its own, takes the next word as its value.
    pub fn takes_value(flag: &str) -> bool {
        matches!(with_value(flag), Some((_, "")))
    }

    /// Reads the words of a command line.
    ///
    /// # Errors
    /// If a flag is malformed, or may change layout and is not supported.
    pub fn parse(words: &[String]) -> Result<Flags, Error> {
        let (mut flags, plain) = (Flags { words: words.to_vec(), ..Flags::default() }, in_order(words));
        let mut index = 0;
        while let Some(&word) = plain.get(index) {
            index += 1;
            match with_value(word) {
                // To MSVC this is a switch.
                Some(("-MT", _)) if plain.get(index).is_none_or(|next| next.starts_with(['-', '/'])) => {
                    flags.microsoft.push(word.into());
                }
                Some((name, "")) => {
                    let value = plain
                        .get(index)
                        .ok_or_else(|| Error::new(format!("the flag `{word}` needs a value")))?;
                    flags.set(name, value)?;
                    index += 1;
                }
                Some((name, value)) => flags.set(name, value)?,
                None => flags.switch(word)?,
            }
        }
        Ok(flags)
    }

    /// Whether a `-D` or `-U` names this macro.
    pub(crate) fn mentions_macro(&self, name: &str) -> bool {
        self.definitions.lines().any(|line| line.split([' ', '(']).nth(1) == Some(name))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let kind = match name {
            "-iquote" => DirKind::Quote,
            "-I" | "/I" | "--include-directory" if value != "-" => DirKind::User,
            "-F" | "-iframework" => DirKind::Framework,
            "-isystem" | "-imsvc" | "/imsvc" | "-external:I" | "/external:I" => DirKind::System,
            "-idirafter" => DirKind::After,
            _ => return self.set_other(name, value),
        };
        self.dirs.push((kind, value.into()));
        Ok(())
    }

    fn set_other(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match name {
            "-D" | "/D" | "-U" | "/U" => {
                let signs: &[char] = if name == "/D" { &['=', '#'] } else { &['='] };
                let (head, body) = value.split_once(signs).unwrap_or((value, "1"));
                let word = head.split('(').next().unwrap_or(head).as_bytes();
                let is_name = word.iter().all(|&byte| is_word_byte(byte) || byte >= 0x80);
                if !is_name || !matches!(word, [b'$' | b'A'.., ..]) || value.contains(['\n', '\r']) {
                    return Err(Error::new(format!("`{name}{value}` does not name a macro on one line")));
                }
                // The comment keeps a last backslash from joining the next line.
                self.definitions += &match name {
                    "-D" | "/D" => format!("#define {head} {body} //\n"),
                    _ => format!("#undef {head} //\n"),
                };
            }
            "-include" | "--include" | "/FI" | "-FI" => self.forced_includes.push(value.into()),
            "-imacros" => self.macro_includes.push(value.into()),
            "--sysroot" => self.sysroot = Some(value.into()),
            "-isysroot" => self.isysroot = Some(value.into()),
            "-x" if matches!(value, "c" | "c-header" | "cpp-output" | "none") => self.is_cpp = false,
            "-x" if matches!(value, "c++" | "c++-header") => self.is_cpp = true,
            "--target" | "-target" | "-arch" => self.machine.push(format!("--target={value}")),
            "-x" | "-I" => return Err(unsupported(&format!("{name} {value}"))),
            _ => {}
        }
        Ok(())
    }

    fn switch(&mut self, word: &str) -> Result<(), Error> {
        let negated = word.get(2..).and_then(|rest| rest.strip_prefix("no-"));
        let name = negated.map_or(word.to_owned(), |rest| format!("{}{rest}", &word[..2]));
        let (layout, on) = (&mut self.layout, negated.is_none());
        match &*name {
            "-fshort-enums" => layout.short_enums = Some(on),
            "-fshort-wchar" => layout.short_wchar = Some(on),
            "-fsigned-char" => layout.signed_char = Some(on),
            "-funsigned-char" | "/J" | "-J" => layout.signed_char = Some(!on),
            "-fpack-struct" => layout.pack_all = on,
            "-mms-bitfields" => layout.ms_bitfields = Some(on),
            "-fms-extensions" => layout.ms_extensions = Some(on),
            "-malign-double" => layout.align_double = Some(on),
            "-mlong-double-64" => layout.long_double_bits = Some(64),
            "-mlong-double-80" => layout.long_double_bits = Some(80),
            "-mlong-double-128" => layout.long_double_bits = Some(128),
            "-ffreestanding" => self.is_freestanding = on,
            "-fhosted" => self.is_freestanding = !on,
            "-nostdinc" => (self.no_system_dirs, self.no_builtin_dir) = (true, true),
            "-nostdlibinc" | "/X" => self.no_system_dirs = true,
            "-nobuiltininc" => self.no_builtin_dir = true,
            "-nostdinc++" => self.no_cpp_dirs = true,
            "-trigraphs" | "-ftrigraphs" => self.has_trigraphs = on,
            "-undef" => self.no_target_macros = true,
            "-ansi" => (self.standard, self.is_strict) = (Some(1989), true),
            "/TP" | "/TC" | "-TP" | "-TC" => self.is_cpp = word.ends_with('P'),
            _ => return self.switch_other(word, &name),
        }
        Ok(())
    }

    /// `name` is `word` without any `no-`.
    fn switch_other(&mut self, word: &str, name: &str) -> Result<(), Error> {
        if let Some(standard) = after_any(word, "-std= --std= /std: -std:") {
            return self
                .set_standard(standard)
                .ok_or_else(|| Error::new(format!("`{word}` names no known standard")));
        }
        if let Some(pack) = after_any(word, "-fpack-struct= /Zp -Zp") {
            let Ok(pack @ (1 | 2 | 4 | 8 | 16)) = (if pack.is_empty() { "1" } else { pack }).parse() else {
                return Err(Error::new(format!("`{word}` must pack to 1, 2, 4, 8 or 16")));
            };
            self.layout.pack_struct = Some(pack);
            return Ok(());
        }
        if let Some(list) = after_any(name, "-fsanitize= /fsanitize=") {
            return self.set_sanitizers(list, name == word).ok_or_else(|| unsupported(word));
        }
        let mut is_known = microsoft::has_macros(word);
        if is_known {
            self.microsoft.push(word.into());
        }
        for row in WITH_MACROS.lines() {
            let (patterns, macros) = row.split_once(": ").unwrap_or((row, ""));
            if matches_any(word, patterns) {
                push_directives(macros, &mut self.implied);
                is_known = true;
            }
        }
        if is_known || matches_any(name, HARMLESS) || microsoft::is_harmless(word) {
            Ok(())
        } else if word.starts_with("-m") || after_any(word, "/arch: -arch:").is_some() {
            self.machine.push(word.into());
            Ok(())
        } else if word.starts_with(['-', '/']) {
            Err(unsupported(word))
        } else {
            Err(Error::new(format!(
                "`{word}` is not a flag: quote a path that has spaces, as in `-I\"my dir\"`"
            )))
        }
    }

    fn set_sanitizers(&mut self, list: &str, on: bool) -> Option<()> {
        for name in list.split(',') {
            self.sanitizers.retain(|own| own != name && name != "all");
            if on {
                self.sanitizers.push(matches_any(name, SANITIZERS).then(|| name.into())?);
            }
        }
        Some(())
    }

    /// Whether a sanitizer is on, for programs or for a kernel.
    pub(crate) fn sanitizes(&self, name: &str) -> bool {
        self.sanitizers.iter().any(|own| own.trim_start_matches("kernel-") == name)
    }

    fn set_standard(&mut self, name: &str) -> Option<()> {
        let edition = after_any(name, "gnu++ c++ gnu c iso9899:")?;
        let is_cpp = name.contains("++");
        self.standard = Some(match (is_cpp, edition) {
            (false, "89" | "90" | "1990") => 1989,
            (false, "199409") => 1994,
            (false, "99" | "9x" | "1999") => 1999,
            (false, "11" | "1x" | "2011") | (true, "11" | "0x") => 2011,
            (false, "17" | "18" | "2017" | "2018") | (true, "17" | "1z") => 2017,
            (false, "23" | "2x" | "2y" | "2024" | "latest")
            | (true, "23" | "2b" | "26" | "2c" | "latest") => 2023,
            (true, "98" | "03") => 1998,
            (true, "14" | "1y") => 2014,
            (true, "20" | "2a") => 2020,
            _ => return None,
        });
        self.is_cpp |= is_cpp;
        self.is_strict = !name.starts_with("gnu");
        Some(())
    }
}

/// The words as the compiler proper gets them: those that the driver only hands on come after its own.
fn in_order(words: &[String]) -> Vec<&str> {
    let (mut own, mut handed_on, mut words) = (Vec::new(), Vec::new(), words.iter());
    while let Some(word) = words.next() {
        match word.strip_prefix("-Wp,") {
            // Here these two take the name of a file.
            Some(inner) if after_any(inner, "-MD, -MMD,").is_some() => {
                handed_on.extend(inner.split(',').skip(2))
            }
            Some(inner) => handed_on.extend(inner.split(',')),
            None if matches!(&**word, "-Xpreprocessor" | "-Xclang") => {
                handed_on.extend(words.next().map(String::as_str));
            }
            None => own.push(word.as_str()),
        }
    }
    own.append(&mut handed_on);
    own
}

pub(crate) fn unsupported(flag: &str) -> Error {
    Error::new(format!(
        "the flag `{flag}` is not supported, and may change what a header means: remove it if it does not"
    ))
}

/// The option that changes the ABI, if any, among the arguments of `target` or `optimize`.
pub(crate) fn abi_option(arguments: &str) -> Option<&str> {
    let is_one = |option: &&str| ABI_OPTIONS.split(' ').any(|end| option.ends_with(end));
    arguments.split(['"', ',', '=', '+', ' ']).find(is_one)
}

/// Appends the directives for a list such as `ONE NAME=value -UNDEFINED`.
pub(crate) fn push_directives(macros: &str, out: &mut String) {
    for entry in macros.split(' ') {
        let (name, value) = entry.split_once('=').unwrap_or((entry, "1"));
        *out += &match name.strip_prefix('-') {
            Some(name) => format!("#undef {name}\n"),
            None => format!("#define {name} {value}\n"),
        };
    }
}

/// The name of a flag that takes a value, and as much of the value as is in the same word.
fn with_value(word: &str) -> Option<(&'static str, &str)> {
    for name in WITH_VALUES.split(' ') {
        match word.strip_prefix(name.trim_end_matches('*')) {
            Some(rest) if name.ends_with('*') || rest.is_empty() => {
                return Some((name.trim_end_matches('*'), rest));
            }
            Some(rest) if rest.len() > 1 && rest.starts_with('=') => return Some((name, &rest[1..])),
            _ => {}
        }
    }
    None
}

/// What follows the first of the space-separated prefixes that `word` has.
pub(crate) fn after_any<'w>(word: &'w str, prefixes: &str) -> Option<&'w str> {
    for prefix in prefixes.split(' ') {
        if let Some(rest) = word.strip_prefix(prefix) {
            return Some(rest);
        }
    }
    None
}

/// Whether `word` is one of the space-separated patterns, in which a last `*` stands for anything.
pub(crate) fn matches_any(word: &str, patterns: &str) -> bool {
    let (word, mut rest) = (word.as_bytes(), patterns.as_bytes());
    let (mut matched, len) = (0, word.len());
    // `matched` counts the bytes of this pattern that agree, or is past any length once one does not.
    loop {
        match *rest {
            [] | [b' ' | b'\n', ..] if matched == len && len > 0 => return true,
            [] => return false,
            [b' ' | b'\n', ..] => matched = 0,
            [b'*', ..] if matched <= len => return true,
            [byte, ..] if matched < len && word[matched] == byte => matched += 1,
            _ => matched = usize::MAX,
        }
        let [_, tail @ ..] = rest else { return false };
        rest = tail;
    }
}
