//! The directories in which headers are sought, in order.

mod system;

use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::flags::{DirKind, matches_any};
use crate::host::{Host, without_dots};
use crate::target::Compiler;

/// The first part of the name of each header of a Linux C library.
const LIBC_HEADERS: &str = "a.out.h aio.h aliases.h alloca.h ar.h argp.h argz.h arpa asm assert.h bits \
    byteswap.h c++ complex.h cpio.h crypt.h ctype.h dirent.h dlfcn.h elf.h endian.h envz.h err.h errno.h \
    error.h execinfo.h fcntl.h features-time64.h features.h fenv.h float.h fmtmsg.h fnmatch.h fpu_control.h \
    fstab.h fts.h ftw.h gconv.h getopt.h glob.h gnu gnu-versions.h grp.h gshadow.h iconv.h ieee754.h \
    ifaddrs.h inttypes.h iso646.h langinfo.h lastlog.h libgen.h libintl.h limits.h link.h locale.h malloc.h \
    math.h mcheck.h memory.h mntent.h monetary.h mqueue.h net netash netatalk netax25 netdb.h neteconet \
    netinet netipx netiucv netpacket netrom netrose nfs nl_types.h nss.h obstack.h paths.h poll.h printf.h \
    proc_service.h protocols pthread.h pty.h pwd.h re_comp.h regex.h regexp.h resolv.h rpc sched.h scsi \
    search.h semaphore.h setjmp.h sgtty.h shadow.h signal.h spawn.h stab.h stdalign.h stdarg.h stdbit.h \
    stdbool.h stdc-predef.h stddef.h stdint.h stdio.h stdio_ext.h stdlib.h stdnoreturn.h string.h strings.h \
    stropts.h sys syscall.h sysexits.h syslog.h tar.h termio.h termios.h tgmath.h thread_db.h threads.h \
    time.h ttyent.h uchar.h ucontext.h ulimit.h unistd.h utime.h utmp.h utmpx.h values.h wait.h wchar.h \
    wctype.h wordexp.h";

const GCC_LIBRARY_HEADERS: &str = "unwind* omp.h openacc.h quadmath.h backtrace* sanitizer/* gcov.h";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Headers,
    /// Our own headers, which are on no disk.
    Builtin,
    /// A directory for each version of gcc, where its libraries keep their headers.
    GccVersions,
    /// Apple's bundles: `A/b.h` is `A.framework/Headers/b.h`.
    Frameworks,
}

#[derive(Clone)]
pub(crate) struct Dir {
    pub path: PathBuf,
    pub holds: Holds,
    pub is_system: bool,
}

impl Dir {
    /// Where the header `name` would be.
    pub fn path_of(&self, name: &str, any_case: bool, host: &mut dyn Host) -> Option<PathBuf> {
        match self.holds {
            Holds::Frameworks => {
                let (bundle, rest) = name.split_once('/')?;
                Some(self.path.join(format!("{bundle}.framework/Headers/{rest}")))
            }
            Holds::GccVersions if matches_any(name, GCC_LIBRARY_HEADERS) => {
                Some(system::newest(self.path.clone(), "*/include", host)?.join(name))
            }
            Holds::GccVersions => None,

            _ if any_case => Some(join_in_any_case(&self.path, name, host)),
            _ => Some(self.path.join(name)),
        }
    }
}

fn is_libc_header(name: &str) -> bool {
    matches_any(name.split(['/', '\\']).next().unwrap_or(name), LIBC_HEADERS)
}

/// `dir/name`, with each part of `name` in the case that it has on the disk.
fn join_in_any_case(dir: &Path, name: &str, host: &mut dyn Host) -> PathBuf {
    let mut path = dir.to_path_buf();
    for part in name.split('/') {
        let listed = if matches!(part, "" | "." | "..") || path.as_os_str().len() > 4096 {
            Vec::new()
        } else {
            host.list(&path)
        };
        path.push(listed.iter().find(|entry| entry.eq_ignore_ascii_case(part)).map_or(part, |entry| entry));
    }
    path
}

pub(crate) struct SearchPath {
    pub dirs: Vec<Dir>,
    /// Where the search for `<file>` starts. The directories before it are for `"file"` alone.
    pub angled_start: usize,
    /// The directories that have the host's C library among other headers, if it is not the target's.
    foreign_libc: Vec<PathBuf>,
}

impl Config {
    /// The directories that the target's compiler searches without being told, as far as they exist.
    pub fn system_include_dirs(&self, host: &mut dyn Host) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for dir in system::dirs(self, host) {
            if !matches!(dir.holds, Holds::Builtin | Holds::GccVersions) && host.is_dir(&dir.path) {
                paths.push(dir.path);
            }
        }
        paths
    }
}

/// Every directory that the flags, the variables and the system give, and how many are for `"file"` alone.
fn all_dirs(config: &Config, host: &mut dyn Host) -> (Vec<Dir>, usize) {
    let flagged = |kind: DirKind, dirs: &mut Vec<Dir>| {
        for (own, path) in &config.flags.dirs {
            if *own == kind {
                let holds = if kind == DirKind::Framework { Holds::Frameworks } else { Holds::Headers };
                let is_system = matches!(kind, DirKind::System | DirKind::After);
                dirs.push(Dir { path: resolve(path, config), holds, is_system });
            }
        }
    };
    let mut dirs = Vec::new();
    flagged(DirKind::Quote, &mut dirs);
    let quoted = dirs.len();
    flagged(DirKind::User, &mut dirs);
    flagged(DirKind::Framework, &mut dirs);
    push_variable("CPATH", false, config, host, &mut dirs);
    flagged(DirKind::System, &mut dirs);
    let variable = if config.flags.is_cpp { "CPLUS_INCLUDE_PATH" } else { "C_INCLUDE_PATH" };
    push_variable(variable, true, config, host, &mut dirs);
    dirs.append(&mut system::dirs(config, host));
    flagged(DirKind::After, &mut dirs);
    (dirs, quoted)
}

impl SearchPath {
    /// As in gcc, a directory counts once, and keeps its place as a system directory if it is one.
    pub fn new(config: &Config, host: &mut dyn Host) -> SearchPath {
        let (dirs, quoted) = all_dirs(config, host);
        let foreign_libc = system::foreign_libc(config, host);
        let mut search = SearchPath { dirs: Vec::new(), angled_start: quoted, foreign_libc };
        let mut seen = Vec::new();
        for dir in &dirs {
            seen.push(if matches!(dir.holds, Holds::Builtin | Holds::GccVersions) {
                dir.path.clone()
            } else {
                host.canonical(&dir.path)
            });
        }
        for index in 0..dirs.len() {
            let mut dir = dirs[index].clone();
            let mut is_repeated = false;
            for other in quoted..dirs.len() {
                let wins = if dirs[other].is_system == dir.is_system {
                    other < index
                } else {
                    dirs[other].is_system
                };
                let is_alike = (dirs[other].holds == Holds::Builtin) == (dir.holds == Holds::Builtin);
                is_repeated |=
                    index >= quoted && wins && is_alike && seen[other].as_os_str() == seen[index].as_os_str();
            }
            // A link must not lead round `hides`.
            if search.hides(&seen[index].join("stdio.h")) {
                dir.path = seen[index].clone();
            }
            if !is_repeated {
                search.dirs.push(dir);
            }
        }
        search
    }

    /// Whether `path` belongs to a C library that is not the target's.
    pub fn hides(&self, path: &Path) -> bool {
        for dir in &self.foreign_libc {
            if without_dots(path).strip_prefix(dir).is_ok_and(|name| is_libc_header(&name.to_string_lossy()))
            {
                return true;
            }
        }
        false
    }

    /// Says where `name` was sought, and what may help.
    pub fn not_found(
        &self,
        name: &str,
        nearby: &[Dir],
        start: usize,
        config: &Config,
        host: &mut dyn Host,
    ) -> String {
        let target = config.target;
        let mut message = format!("cannot find the header `{name}` for {target}; looked in:");
        for dir in nearby.iter().chain(&self.dirs[start..]) {
            let shown = config.display_path(&dir.path);
            message += &match dir.holds {
                Holds::Builtin => "\n    the built-in headers".into(),
                Holds::Headers if self.hides(&dir.path.join(name)) => continue,
                Holds::GccVersions if !matches_any(name, GCC_LIBRARY_HEADERS) => continue,
                _ => format!("\n    {shown}"),
            };
        }
        let is_on_host = config.host_os == "linux" && host.is_file(&Path::new("/usr/include").join(name));
        let has_libc = self.dirs.iter().any(|dir| {
            let stdio = dir.path.join("stdio.h");
            dir.holds == Holds::Headers && !self.hides(&stdio) && host.is_file(&stdio)
        });
        message += "\n  help: ";
        // C++'s standard headers have no extension.
        message += &if !config.flags.is_cpp && !name.contains(['.', '/']) {
            "a name with no `.h` is usually a C++ header; if so, add the flag `-x c++`".into()
        } else if !has_libc && (is_libc_header(name) || name.eq_ignore_ascii_case("windows.h")) {
            let variable = match target.os() {
                _ if target.is_apple() => ", set `SDKROOT`",
                _ if config.compiler == Compiler::Msvc || target.env() == "msvc" => ", set `INCLUDE`",
                "android" => ", set `ANDROID_NDK_HOME`",
                _ => "",
            };
            format!(
                "no C library for this target was found: install its headers{variable} or add the flag `--sysroot DIR`"
            )
        } else if is_on_host
            && !is_libc_header(name)
            && start <= self.angled_start
            && !config.flags.no_system_dirs
        {
            "this machine has one for its own programs; if it suits the target, add the flag `-idirafter /usr/include`".into()
        } else {
            "install the package that has it, or add its directory with the flag `-I DIR`".into()
        };
        message
    }
}

/// A flag's directory: from the sysroot if it starts with `=`, else from the base directory.
fn resolve(path: &str, config: &Config) -> PathBuf {
    match crate::flags::after_any(path, "= $SYSROOT") {
        Some(rest) => config.base_dir.join(format!("{}{rest}", config.sysroot().unwrap_or(""))),
        None => config.base_dir.join(path),
    }
}

fn push_variable(name: &str, is_system: bool, config: &Config, host: &mut dyn Host, dirs: &mut Vec<Dir>) {
    // These variables are gcc's and clang's.
    if config.compiler == Compiler::Msvc {
        return;
    }
    let Some(value) = host.var(name).filter(|value| !value.is_empty()) else { return };
    for path in std::env::split_paths(&value) {
        dirs.push(Dir { path: config.base_dir.join(path), holds: Holds::Headers, is_system });
    }
}
