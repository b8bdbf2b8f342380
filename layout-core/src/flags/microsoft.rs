//! MSVC's options, which start with `/` or `-` alike, and the macros that Microsoft documents for them.

use super::{Flags, matches_any, push_directives};
use crate::config::Config;
use crate::error::Error;
use crate::host::Host;
use crate::target::Compiler;

/// The options whose only effect on a header is on macros: `-NAME` undefines one.
const WITH_MACROS: &str = "\
MT MTd MD MDd: _MT -_DLL -_DEBUG
MD MDd: _DLL
MTd MDd: _DEBUG
fp:fast fp:precise fp:strict: -_M_FP_FAST -_M_FP_PRECISE -_M_FP_STRICT
fp:fast: _M_FP_FAST
fp:precise: _M_FP_PRECISE
fp:strict: _M_FP_STRICT
fp:fast fp:contract: _M_FP_CONTRACT
fp:strict fp:except: _M_FP_EXCEPT
fp:except-: -_M_FP_EXCEPT
RTC1 RTCc* RTCs* RTCu*: __MSVC_RUNTIME_CHECKS
guard:cf: _CONTROL_FLOW_GUARD
guard:cf-: -_CONTROL_FLOW_GUARD
Zc:preprocessor: _MSVC_TRADITIONAL=0
Zl: _VC_NODEFAULTLIB";

/// The same, for macros that only C++ has.
const WITH_CPP_MACROS: &str = "\
Zc:__cplusplus: __cplusplus=_MSVC_LANG
EHa EHac EHs EHsc EHscr EHsr EHsc-: _CPPUNWIND
EHa- EHs- EHs-c- EHs-c: -_CPPUNWIND
GR: _CPPRTTI
GR-: -_CPPRTTI";

/// The options that change no declaration, even with digits or a `-` after them.
const HARMLESS: &str = "nologo c W WX WL Wall Wv:* w wd we wo O1* O2* Ob Od Og Oi Os Ot Ox Oy Z7 Zi ZI Zo \
    Brepro EHc EHr GS Gs GL Gy Gw GF Gd Gm GA GT FS FC Fd* Fo* MP JMC Qspectre* Qpar utf bigobj permissive sdl \
    guard:ehcont showIncludes diagnostics:* errorReport:* external:W external:anglebrackets source-charset:utf \
    execution-charset:utf validate-charset Zc:inline Zc:forScope Zc:strictStrings Zc:rvalueCast Zc:throwingNew";

pub(super) fn is_harmless(word: &str) -> bool {
    let Some(name) = word.strip_prefix(['/', '-']) else { return false };
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    // `/Zc:wchar_t-` takes the type away, so that one cannot be in the list.
    matches_any(name, HARMLESS) || matches_any(stem, HARMLESS) || name == "Zc:wchar_t"
}

pub(super) fn has_macros(word: &str) -> bool {
    !macros_of(word, true).is_empty()
}

fn macros_of(word: &str, is_cpp: bool) -> String {
    let (name, mut directives) = (word.strip_prefix(['/', '-']).unwrap_or(""), String::new());
    for row in WITH_MACROS.lines().chain(if is_cpp { WITH_CPP_MACROS } else { "" }.lines()) {
        let (patterns, macros) = row.split_once(": ").unwrap_or((row, ""));
        if matches_any(name, patterns) {
            push_directives(macros, &mut directives);
        }
    }
    directives
}

/// Appends the directives for the options, after those in which MSVC's defaults are not clang's.
pub(crate) fn push_macros(config: &Config, text: &mut String) {
    let (flags, is_msvc) = (&config.flags, config.compiler == Compiler::Msvc);
    if is_msvc {
        push_directives("_MT -_M_FP_CONTRACT -_CPPUNWIND -__STDC_NO_THREADS__", text);
        if config.target.arch() == "x86" {
            push_directives("_M_IX86_FP=2", text);
        }
        if !flags.is_cpp && flags.standard.is_some() {
            push_directives(
                "__STDC_NO_ATOMICS__ __STDC_NO_COMPLEX__ __STDC_NO_THREADS__ __STDC_NO_VLA__",
                text,
            );
        }
    }
    for word in &flags.microsoft {
        // To the others, these two are about dependency files.
        if is_msvc || !matches!(&**word, "-MD" | "-MT") {
            *text += &macros_of(word, flags.is_cpp);
        }
    }
}

/// MSVC takes options from two variables too. Fails if one has an option that may matter, and the flags lack it.
pub(crate) fn check_variables(config: &Config, host: &mut dyn Host) -> Result<(), Error> {
    if config.host_os != "windows" || config.target.env() != "msvc" {
        return Ok(());
    }
    for name in ["CL", "_CL_"] {
        for word in Flags::split(&host.var(name).unwrap_or_default().to_string_lossy())? {
            if matches!(&*word, "/link" | "-link") {
                break;
            }
            if !is_harmless(&word) && !config.flags.words.contains(&word) {
                return Err(Error::new(format!(
                    "the variable `{name}` gives MSVC `{word}`: add that to the flags too, or unset the variable"
                )));
            }
        }
    }
    Ok(())
}
