//! Where each target's system headers are, on each kind of host.

use std::path::{Path, PathBuf};

use super::{Dir, Holds};
use crate::config::Config;
use crate::host::Host;

use crate::target::{Compiler, Target};

/// The directories that the compiler searches unasked, with our own headers in the place of its own.
pub(super) fn dirs(config: &Config, host: &mut dyn Host) -> Vec<Dir> {
    let mut finder = Finder { config, host, dirs: Vec::new(), name: gnu_name(config.target) };
    let (target, flags) = (config.target, &config.flags);
    if !flags.no_system_dirs {
        finder.add_libc();
    }
    let mut libc = std::mem::take(&mut finder.dirs);
    if flags.is_cpp && !flags.no_cpp_dirs {
        finder.add_cpp(&libc);
    }
    // These C libraries have freestanding headers of their own, and come first.
    let is_last = config.compiler == Compiler::Msvc || matches!(target.env(), "musl" | "ohos");
    let place = finder.dirs.len() + if is_last { libc.len() } else { 0 };
    let mut dirs = finder.dirs;
    dirs.append(&mut libc);
    if !flags.no_builtin_dir {
        dirs.insert(place, Dir { path: PathBuf::new(), holds: Holds::Builtin, is_system: true });
    }
    if !flags.no_system_dirs && config.host_os == "linux" && config.compiler == Compiler::Gcc {
        let is_cross = target.os() == "linux" && target.arch() != config.host_arch;
        let path = Path::new(if is_cross { "/usr/lib/gcc-cross" } else { "/usr/lib/gcc" }).join(&finder.name);
        dirs.push(Dir { path, holds: Holds::GccVersions, is_system: true });
    }
    dirs
}

/// Whether programs for the target are the host's own kind.
fn is_native(config: &Config, host: &mut dyn Host) -> bool {
    let target = config.target;
    if target.arch() != config.host_arch || target.os() != config.host_os {
        return false;
    }
    let has_musl = target.os() == "linux" && host.is_file(Path::new("/usr/include/bits/alltypes.h"));
    let is_usual = !matches!(target.abi(), "x32" | "ilp32")
        && config.abi().is_big_endian() == cfg!(target_endian = "big");
    target.os() != "linux" || is_usual && target.env() == if has_musl { "musl" } else { "gnu" }
}

/// Whether the C library in `/usr/include` serves the target: natively, by multiarch or by multilib.
fn shares_host_libc(config: &Config, host: &mut dyn Host) -> bool {
    let target = config.target;
    let stubs = match (target.arch(), target.abi(), config.host_arch) {
        ("x86", _, "x86_64") => "/usr/include/gnu/stubs-32.h".into(),
        (_, "x32", "x86_64") => "/usr/include/gnu/stubs-x32.h".into(),
        _ => String::new(),
    };
    is_native(config, host)
        || (config.host_os, target.os(), target.env()) == ("linux", "linux", "gnu")
            && (host
                .is_file(Path::new(&format!("/usr/include/{}/gnu/stubs.h", multiarch(&gnu_name(target)))))
                || !stubs.is_empty() && host.is_file(Path::new(&stubs)))
}

/// The directories in which a Linux host keeps its own C library, unless that serves the target.
pub(super) fn foreign_libc(config: &Config, host: &mut dyn Host) -> Vec<PathBuf> {
    if config.host_os != "linux" || shares_host_libc(config, host) {
        return Vec::new();
    }
    let own = match config.host_arch {
        "x86" => "i386-linux-gnu".into(),
        "arm" => "arm-linux-gnueabihf".into(),
        "powerpc64" => "powerpc64le-linux-gnu".into(),
        arch => format!("{arch}-linux-gnu"),
    };
    vec!["/usr/include".into(), Path::new("/usr/include").join(own)]
}

/// The name of the target's cross toolchain and sysroot directories.
fn gnu_name(target: Target) -> String {
    let cpu = match target.arch() {
        "x86" => "i686",
        "arm" if target.cpu().starts_with("armeb") => "armeb",
        arch @ ("arm" | "riscv32" | "riscv64") => arch,
        _ => target.cpu(),
    };
    let last = target.triple().rsplit('-').next().unwrap_or("");
    match target.os() {
        "linux" | "android" => format!("{cpu}-linux-{last}"),
        "windows" => format!("{cpu}-w64-mingw32"),
        "hurd" => format!("{cpu}-gnu"),
        "none" if target.arch() == "arm" => "arm-none-eabi".into(),
        "none" if target.arch() == "avr" => "avr".into(),
        "none" if target.arch() == "aarch64" => "aarch64-none-elf".into(),
        "none" if target.arch().starts_with("riscv") => "riscv64-unknown-elf".into(),
        _ => target.triple().into(),
    }
}

/// Debian's name for the directory of a toolchain's own headers.
fn multiarch(gnu_name: &str) -> String {
    match gnu_name.strip_prefix("i686-") {
        Some(rest) if !rest.ends_with("android") => format!("i386-{rest}"),
        _ => gnu_name.into(),
    }
}

struct Finder<'a> {
    config: &'a Config,
    host: &'a mut dyn Host,
    dirs: Vec<Dir>,
    name: String,
}

impl Finder<'_> {
    fn add(&mut self, path: PathBuf, holds: Holds) {
        self.dirs.push(Dir { path, holds, is_system: true });
    }

    /// Adds those of the `|`-separated patterns under `root` that exist.
    fn add_existing(&mut self, root: &Path, patterns: &str) {
        for pattern in patterns.split('|') {
            if let Some(path) = newest(root.into(), pattern, self.host) {
                self.add(path, Holds::Headers);
            }
        }
    }

    /// The directory that a variable names, and then a pattern.
    fn under_variable(&mut self, name: &str, pattern: &str) -> Option<PathBuf> {
        let value = self.host.var(name).filter(|value| !value.is_empty())?;
        newest(self.config.base_dir.join(value), pattern, self.host)
    }

    fn add_libc(&mut self) {
        let (target, name, root) = (self.config.target, self.name.clone(), Path::new("/"));
        let multiarch = multiarch(&name);
        if let Some(sysroot) = self.sysroot() {
            self.add_existing(
                &sysroot,
                &format!("usr/local/include|usr/include/{multiarch}|include/{multiarch}|include"),
            );
            if target.env() == "msvc" {
                self.add_existing(&sysroot, "crt/include|sdk/include/ucrt|sdk/include/um|sdk/include/shared");
            }
            self.add(sysroot.join("usr/include"), Holds::Headers);
            if target.is_apple() {
                self.add(sysroot.join("System/Library/Frameworks"), Holds::Frameworks);
            }
        } else if target.env() == "msvc" {
            self.add_microsoft();
        } else if target.os() == "windows" {
            let brew = format!("opt/homebrew/opt/mingw-w64/toolchain-{}/{name}/include", target.cpu());
            self.add_existing(root, &format!("usr/{name}/include|usr/{name}/sys-root/mingw/include|{brew}"));
            if self.config.host_os == "windows" {
                if let Some(msys) = self.under_variable("MINGW_PREFIX", "include") {
                    self.add(msys, Holds::Headers);
                }
            }
        } else if is_native(self.config, self.host) {
            self.add("/usr/local/include".into(), Holds::Headers);
            self.add_existing(root, &format!("usr/include/{multiarch}|boot/system/develop/headers/posix"));
            self.add("/usr/include".into(), Holds::Headers);
        } else {
            let wasi = if target.os() == "wasi" { "|usr/include/wasm32-wasi" } else { "" };
            self.add_existing(
                root,
                &format!("usr/{name}/include|usr/lib/{name}/include|usr/include/{multiarch}{wasi}"),
            );
            if (self.config.host_os, target.os()) == ("linux", "linux") {
                self.add("/usr/include".into(), Holds::Headers);
            }
        }
    }

    fn sysroot(&mut self) -> Option<PathBuf> {
        let target = self.config.target;
        if let Some(sysroot) = self.config.sysroot() {
            return Some(self.config.base_dir.join(sysroot));
        }
        let (variables, pattern): (&[&str], _) = match target.os() {
            "android" => (&["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"], "toolchains/llvm/prebuilt/*/sysroot"),
            "wasi" => (&["WASI_SYSROOT"], ""),
            "emscripten" => (&["EMSDK"], "upstream/emscripten/cache/sysroot"),
            _ if target.is_apple() => return self.apple_sdk(),
            _ => (&[], ""),
        };
        for variable in variables {
            if let Some(sysroot) = self.under_variable(variable, pattern) {
                return Some(sysroot);
            }
        }
        None
    }

    fn apple_sdk(&mut self) -> Option<PathBuf> {
        let target = self.config.target;
        let is_simulator = target.triple().ends_with("-sim") || target.arch().starts_with("x86");
        let platform = match (target.os(), is_simulator) {
            _ if target.triple().ends_with("-macabi") => "MacOSX",
            ("ios", false) => "iPhoneOS",
            ("ios", true) => "iPhoneSimulator",
            ("tvos", false) => "AppleTVOS",
            ("tvos", true) => "AppleTVSimulator",
            ("watchos", false) => "WatchOS",
            ("watchos", true) => "WatchSimulator",
            ("visionos", false) => "XROS",
            ("visionos", true) => "XRSimulator",
            _ => "MacOSX",
        };
        // Xcode sets `SDKROOT` for one platform, and a build may have several.
        let named = self.under_variable("SDKROOT", "");
        let is_other = |sdk: &str| sdk.contains(".platform") && !sdk.contains(platform);
        if named.as_ref().is_some_and(|sdk| !is_other(&sdk.to_string_lossy()))
            || self.config.host_os != "macos"
        {
            return named.filter(|sdk| !is_other(&sdk.to_string_lossy()));
        }
        let in_xcode = format!("Platforms/{platform}.platform/Developer/SDKs/{platform}.sdk");
        self.under_variable("DEVELOPER_DIR", &in_xcode)
            .or_else(|| newest("/Applications/Xcode.app/Contents/Developer".into(), &in_xcode, self.host))
            .or_else(|| {
                newest(
                    "/Library/Developer/CommandLineTools/SDKs".into(),
                    &format!("{platform}.sdk"),
                    self.host,
                )
            })
    }

    /// `INCLUDE`, as a developer prompt sets it, or else the newest Visual Studio and Windows SDK.
    fn add_microsoft(&mut self) {
        for dir in self.host.var("INCLUDE").unwrap_or_default().to_string_lossy().split(';') {
            if !dir.is_empty() {
                self.add(self.config.base_dir.join(dir), Holds::Headers);
            }
        }
        if !self.dirs.is_empty() || self.config.host_os != "windows" {
            return;
        }
        let compiler = "Microsoft Visual Studio/*/*/VC/Tools/MSVC/*/include";
        if let Some(dir) = self
            .under_variable("ProgramFiles", compiler)
            .or_else(|| self.under_variable("ProgramFiles(x86)", compiler))
        {
            self.add(dir, Holds::Headers);
        }
        if let Some(mut kit) = self.under_variable("ProgramFiles(x86)", "Windows Kits/10/Include/*/ucrt") {
            kit.pop();
            self.add_existing(&kit, "ucrt|shared|um|winrt");
        }
    }

    /// The C++ library that goes with the first C library that has one.
    fn add_cpp(&mut self, libc: &[Dir]) {
        let (name, multiarch) = (self.name.clone(), multiarch(&self.name));
        let foreign = foreign_libc(self.config, self.host);
        for dir in libc {
            // On Debian the `c++` of a multiarch directory only completes the main one.
            if dir.path.ends_with(&multiarch) || foreign.contains(&dir.path) {
                continue;
            }
            if let Some(mut library) = newest(dir.path.clone(), "c++/*/backward", self.host) {
                library.pop();
                let version = library.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let own = format!("{name}|{}-redhat-linux|{0}-pc-linux-gnu", self.config.target.arch());
                self.add_existing(&library, &format!("|{own}"));
                self.add_existing(&dir.path, &format!("{multiarch}/c++/{version}|c++/{version}/backward"));
                return;
            }
            self.add_existing(&dir.path, "c++/v1");
        }
        if self.config.target.os() == "windows" && self.config.target.env() == "gnu" {
            self.add_existing(
                Path::new("/usr/lib/gcc"),
                &format!("{name}/*/include/c++|{name}/*/include/c++/{name}"),
            );
        }
    }
}

/// The directory that a pattern names. `*` is the entry with the highest version that has the rest.
pub(super) fn newest(root: PathBuf, pattern: &str, host: &mut dyn Host) -> Option<PathBuf> {
    let Some((before, after)) = pattern.split_once('*') else {
        let path = if pattern.is_empty() { root } else { root.join(pattern) };
        return host.is_dir(&path).then_some(path);
    };
    let (parent, mut best, mut best_version) = (root.join(before), None, 0);
    for entry in host.list(&parent) {
        let version = version_of(&entry);
        if version >= best_version {
            if let Some(path) = newest(parent.join(entry), after.trim_start_matches('/'), host) {
                (best, best_version) = (Some(path), version);
            }
        }
    }
    best
}

/// A number that orders names such as `10.0.22621.0` by their first four numbers.
fn version_of(name: &str) -> u128 {
    let (mut parts, mut version) = (name.split(['.', '-']), 0);
    for _ in 0..4 {
        version = version << 32 | u128::from(parts.next().unwrap_or("").parse::<u32>().unwrap_or(0));
    }
    version
}
