//! The flags that name a target, such as `-m32` and `--target=`. They must agree with the one that was chosen.

use crate::target::{Abi, LayoutFlags, Target};

/// For a flag that chooses a target: whether it chooses this one.
pub(crate) fn agrees_with_target(flag: &str, target: Target) -> Option<bool> {
    let is_wide = target.arch().contains("64") || target.arch() == "s390x";
    let is_big = || Abi::new(target, target.usual_compiler(), &LayoutFlags::default(), false).is_big_endian();
    Some(match flag {
        "-m64" => is_wide && !matches!(target.abi(), "x32" | "ilp32"),
        "-m32" => !is_wide,
        "-mx32" => target.abi() == "x32",
        "-mlittle-endian" => !is_big(),
        "-mbig-endian" => is_big(),
        "-mfloat-abi=hard" => target.abi() == "eabihf",
        "-mfloat-abi=soft" | "-mfloat-abi=softfp" => target.abi() == "eabi",
        // The rest of the name chooses extensions, and is no matter of agreement.
        _ if flag.starts_with("-march=rv") => {
            let base = if target.cpu().starts_with("riscv32e") { "e" } else { "ig" };
            let rest = target
                .arch()
                .strip_prefix("riscv")
                .and_then(|bits| flag["-march=rv".len()..].strip_prefix(bits));
            return if rest.is_some_and(|rest| rest.starts_with(|c| base.contains(c))) {
                None
            } else {
                Some(false)
            };
        }
        _ => is_same_triple(flag.strip_prefix("--target=")?, target),
    })
}

/// Compilers leave out the vendor, add a version, or have their own names for some parts.
fn is_same_triple(triple: &str, target: Target) -> bool {
    let (cpu, rest) = triple.split_once('-').unwrap_or((triple, ""));
    let cpu = match cpu {
        "arm64" => "aarch64",
        "armv7a" if target.cpu() == "armv7" => "armv7",
        other => other,
    };
    let fits = |part: &str| match without_version(part) {
        "" | "unknown" | "pc" | "w" => true,
        "none" if target.os() == "android" => true,
        "simulator" => target.abi() == "sim",
        "macos" | "macosx" => target.os() == "macos",
        "mingw" => target.os() == "windows" && target.env() == "gnu",
        unversioned => is_part_of(part, target) || is_part_of(unversioned, target),
    };
    target.has_arch(cpu) && rest.split('-').all(fits)
}

/// The directives for the version in a triple such as `aarch64-linux-android24`. `None` if they are not known.
pub(crate) fn triple_directives(triple: &str, target: Target) -> Option<String> {
    let mut directives = String::new();
    for part in triple.split('-').skip(1).filter(|part| !is_part_of(part, target)) {
        let system = without_version(part);
        let version = &part[system.len()..];
        let major = version.split('.').next().unwrap_or("");
        directives += &match system {
            _ if version.is_empty() => continue,
            "android" | "androideabi" => format!(
                "#define __ANDROID_MIN_SDK_VERSION__ {major}\n#define __ANDROID_API__ __ANDROID_MIN_SDK_VERSION__\n"
            ),
            "freebsd" => format!("#define __FreeBSD__ {major}\n#define __FreeBSD_cc_version {major}00001\n"),
            "macos" | "macosx" => apple_directives("MAC_OS_X", version)?,
            "ios" => apple_directives("IPHONE_OS", version)?,
            "tvos" => apple_directives("TV_OS", version)?,
            "watchos" => apple_directives("WATCH_OS", version)?,
            "darwin" | "visionos" | "msvc" | "aix" => return None,
            _ => continue,
        };
    }
    Some(directives)
}

/// The directives for the oldest version of one of Apple's systems that the code is to run on.
pub(crate) fn apple_directives(system: &str, version: &str) -> Option<String> {
    let (mut parts, mut number) = (version.split('.'), 0u32);
    for _ in 0..3 {
        number = number * 100 + parts.next().unwrap_or("0").parse::<u32>().ok().filter(|&part| part < 100)?;
    }
    if system == "MAC_OS_X" && number < 10_10_00 {
        number = number / 10000 * 100 + number / 100 % 100 * 10 + (number % 100).min(9);
    }
    let define = |system| format!("#define __ENVIRONMENT_{system}_VERSION_MIN_REQUIRED__ {number}\n");
    Some(define(system) + &define("OS"))
}

fn is_part_of(part: &str, target: Target) -> bool {
    target.triple().split('-').any(|own| own == part)
}

fn without_version(part: &str) -> &str {
    part.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}
