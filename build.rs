//! Tells the macros what only a build script can learn, and has Cargo notice upgraded system headers.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A package manager rewrites one of these whenever it installs anything.
const PACKAGE_DATABASES: [&str; 9] = [
    "/var/lib/dpkg/status",
    "/var/lib/rpm/rpmdb.sqlite",
    "/var/lib/rpm/Packages",
    "/usr/lib/sysimage/rpm/rpmdb.sqlite",
    "/usr/lib/sysimage/rpm/Packages.db",
    "/var/log/pacman.log",
    "/lib/apk/db/installed",
    "/var/db/pkg/local.sqlite",
    "/var/cache/edb/counter",
];

const SYSTEM_FOLDERS: [&str; 3] = ["/usr/local/include", "/opt/homebrew/include", "/usr/include"];

/// Cargo walks a watched folder on every run, at a few microseconds an entry.
const MOST_WATCHED_ENTRIES: usize = 20_000;

fn main() -> io::Result<()> {
    let variable = |name| env::var(name).map_err(io::Error::other);
    let (target, out) = (variable("TARGET")?, PathBuf::from(variable("OUT_DIR")?));
    let cache = out.join("cache");
    fs::create_dir_all(&cache)?;
    let forwarder = format!(
        "#[doc(hidden)]
        #[macro_export]
        macro_rules! __c_layout_with_target {{
            ($($request:tt)*) => {{ $crate::__private::check! {{ {target:?} {cache:?} $($request)* }} }};
        }}
        pub use __c_layout_with_target as with_target;
        c_layout_macros::clear_cache!({cache:?});"
    );
    fs::write(out.join("with_target.rs"), forwarder)?;
    watch_system_headers();
    Ok(())
}

/// Cargo rebuilds only for a newer file, and packages install headers with old timestamps. Replacing a file does
/// touch its folder, though. Running this script again rebuilds every crate that has a check.
fn watch_system_headers() {
    println!("cargo::rerun-if-changed=build.rs");
    for database in PACKAGE_DATABASES.into_iter().filter(|path| Path::new(path).is_file()) {
        println!("cargo::rerun-if-changed={database}");
    }
    let mut folders = Vec::new();
    for name in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"] {
        println!("cargo::rerun-if-env-changed={name}");
        folders.extend(env::split_paths(&env::var_os(name).unwrap_or_default()));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let mut budget = MOST_WATCHED_ENTRIES;
    for folder in folders.into_iter().chain(SYSTEM_FOLDERS.map(PathBuf::from)) {
        // A folder that holds the build's own output would always look changed.
        if folder.is_absolute() && folder.is_dir() && !out.starts_with(&folder) {
            if let Some(left) = budget_after(&folder, budget) {
                println!("cargo::rerun-if-changed={}", folder.display());
                budget = left;
            }
        }
    }
}

/// What is left of `budget` after counting the entries under `folder`.
fn budget_after(folder: &Path, mut budget: usize) -> Option<usize> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        budget = budget.checked_sub(1)?;
        if entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir())) {
            budget = budget_after(&entry.path(), budget)?;
        }
    }
    Some(budget)
}
