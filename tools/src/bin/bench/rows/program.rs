//! The program's commands on real headers, beside compilers that only parse the same text.

use anyhow::Result;

use super::Row;
use crate::measure::{Contender, Pace};
use crate::scratch::{Scratch, command};

struct Header {
    name: &'static str,
    path: &'static str,
    /// A type that it defines.
    ty: &'static str,
    gcc: &'static str,
    /// The option that names its target, the same for us and for clang, unless that is the host.
    target: &'static [&'static str],
}

const ZLIB: Header = Header { name: "zlib", path: "zlib.h", ty: "z_stream", gcc: "gcc", target: &[] };
const VULKAN: Header = Header { name: "vulkan", path: "vulkan/vulkan_core.h", ty: "VkViewport", ..ZLIB };
const OPENSSL: Header = Header { name: "openssl", path: "openssl/ssl.h", ty: "SHA256_CTX", ..ZLIB };
const WINDOWS: Header = Header {
    name: "windows",
    path: "windows.h",
    ty: "OVERLAPPED",
    gcc: "x86_64-w64-mingw32-gcc",
    target: &["--target=x86_64-pc-windows-gnu"],
};

pub fn rows(clang: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for header in [&VULKAN, &OPENSSL, &WINDOWS] {
        let clang = clang.to_owned();
        let name = format!("eval/{}", header.name);
        rows.push(Row::new(name, "2 or more", Pace::Milliseconds, move |scratch| {
            eval(scratch, header, &clang)
        }));
    }
    for header in [&ZLIB, &WINDOWS] {
        let name = format!("commands/{}", header.name);
        rows.push(Row::new(name, "", Pace::Milliseconds, |scratch| commands(scratch, header)));
    }
    rows.push(Row::new("commands/no-header", "", Pace::Milliseconds, |scratch| {
        Ok(vec![
            Contender::new("eval 'sizeof(long)'", scratch.program(&["eval", "sizeof(long)"])?),
            Contender::new("targets --details", scratch.program(&["targets", "--details"])?),
        ])
    }));
    rows
}

impl Header {
    /// Writes a file that includes it, and returns that file's name.
    fn wrapper(&self, scratch: &Scratch) -> Result<String> {
        let name = format!("{}.c", self.name);
        scratch.write(&name, &format!("#include <{}>\n", self.path))?;
        Ok(name)
    }

    fn ours(&self, scratch: &Scratch, label: &str, arguments: &[&str]) -> Result<Contender> {
        Ok(Contender::new(label, scratch.program(&[arguments, self.target].concat())?))
    }

    fn gcc(&self, scratch: &Scratch, file: &str) -> Contender {
        Contender::new("gcc -fsyntax-only", command(self.gcc, &scratch.dir, &["-fsyntax-only", file]))
    }
}

fn eval(scratch: &Scratch, header: &Header, clang: &str) -> Result<Vec<Contender>> {
    let file = &header.wrapper(scratch)?;
    let clang = command(clang, &scratch.dir, &[&["-fsyntax-only", file], header.target].concat());
    Ok(vec![
        header.ours(scratch, "c-layout eval", &["eval", &format!("sizeof({})", header.ty), file])?,
        header.gcc(scratch, file),
        Contender::new("clang -fsyntax-only", clang),
    ])
}

fn commands(scratch: &Scratch, header: &Header) -> Result<Vec<Contender>> {
    let file = &header.wrapper(scratch)?;
    Ok(vec![
        header.gcc(scratch, file),
        header.ours(scratch, "show --type", &["show", file, "--type", header.ty])?,
        header.ours(scratch, "show --all", &["show", file, "--all"])?,
        header.ours(scratch, "show --all --format json", &["show", file, "--all", "--format=json"])?,
        header.ours(scratch, "show --all --format svg", &["show", file, "--all", "--format=svg"])?,
        header.ours(scratch, "asserts --all", &["asserts", file, "--all"])?,
        // Packing the new side changes nearly every record.
        header
            .ours(scratch, "diff", &["diff", file, file, "--new-flags=-fpack-struct=2"])?
            .printing("Breaking changes"),
    ])
}
