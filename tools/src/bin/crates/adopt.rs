//! Adds a check to a copy of a crate, as its maintainer would.

use std::fs;

use anyhow::{Result, ensure};
use c_layout_tools::{Published, UserCrate};

const MOST_LINES: usize = 10;
const DEPENDENCY: &str = "[dependencies.c-layout]\npath = {c-layout}\n";

pub struct Adoption {
    pub package: Published,
    root: &'static str,
    check: &'static str,
    /// A declaration, and a wrong one to put in its place, to show that the check is at work.
    mistake: (&'static str, &'static str),
}

pub const ADOPTIONS: [Adoption; 3] = [
    Adoption {
        package: Published { name: "libz-sys", version: "1.1.33" },
        root: "src/lib.rs",
        check: r#"c_layout::check_file!("src/lib.rs", module = crate, header = "zlib.h");"#,
        mistake: ("pub avail_in: uInt", "pub avail_in: uLong"),
    },
    Adoption {
        package: Published { name: "lzma-sys", version: "0.1.20" },
        root: "src/lib.rs",
        // liblzma 5.4 has put members where these bindings have reserved fields.
        check: r#"c_layout::check_file!("src/lib.rs", module = crate, header = "lzma.h", rename(
    lzma_stream.reserved_int1 = "seek_pos",
    lzma_mt.reserved_int5 = "memlimit_threading", lzma_mt.reserved_int6 = "memlimit_stop",
    lzma_options_lzma.reserved_int1 = "ext_flags", lzma_options_lzma.reserved_int2 = "ext_size_low",
    lzma_options_lzma.reserved_int3 = "ext_size_high",
));"#,
        mistake: ("pub total_in: u64", "pub total_in: i64"),
    },
    Adoption {
        package: Published { name: "libssh2-sys", version: "0.3.4" },
        root: "lib.rs",
        check: r#"c_layout::check_file!("lib.rs", module = crate, flags = "-Ilibssh2/include",
    header = ["libssh2.h", "libssh2_sftp.h", "libssh2_publickey.h"]);"#,
        mistake: ("pub permissions: c_ulong", "pub permissions: c_long"),
    },
];

impl Adoption {
    /// Returns the number of lines that it took.
    pub fn run(&self) -> Result<usize> {
        let user = UserCrate::new(self.package.name, "")?;
        self.package.copy_to(&user.path(""))?;
        user.write("Cargo.toml", fs::read_to_string(user.path("Cargo.toml"))? + DEPENDENCY)?;
        let source = fs::read_to_string(user.path(self.root))? + self.check;
        user.write(self.root, &source)?;
        user.cargo("check")?.ok()?;
        user.write(self.root, source.replace(self.mistake.0, self.mistake.1))?;
        ensure!(
            user.cargo("check")?.said().contains("does not match"),
            "`{}` was not caught",
            self.mistake.1
        );
        let lines = self.check.lines().count() + DEPENDENCY.lines().count();
        ensure!(lines <= MOST_LINES, "{} takes {lines} lines", self.package.name);
        Ok(lines)
    }
}
