//! Tries c-layout on published crates against their real headers. It fetches them; none of their code is kept.

mod adopt;
mod audit;
mod libc_types;

use anyhow::Result;
use clap::Parser;

/// Needs Debian's zlib1g-dev, liblzma-dev, libssh2-1-dev, libssl-dev, libbz2-dev, libcurl4-openssl-dev, libsqlite3-dev,
/// libvulkan-dev, pkg-config, the i686 and aarch64 cross gccs and libcs, and the standard library's source
#[derive(Parser)]
struct Args {
    /// Only the trials whose names contain one of these, such as `adopt` or `libc` [default: all]
    filters: Vec<String>,

    /// Print each finding of an audit in full
    #[arg(long)]
    verbose: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let is_wanted =
        |name: &str| args.filters.is_empty() || args.filters.iter().any(|filter| name.contains(filter));
    for adoption in
        adopt::ADOPTIONS.iter().filter(|adoption| is_wanted(&format!("adopt/{}", adoption.package.name)))
    {
        println!("adopt/{}: passes with {} lines added", adoption.package.name, adoption.run()?);
    }
    for target in
        libc_types::TARGETS.into_iter().filter(|target| is_wanted(&format!("check_type/libc/{target}")))
    {
        println!("check_type/libc/{target}: {} types pass", libc_types::run(target)?);
    }
    for audit in audit::AUDITS {
        for target in
            audit.targets.iter().filter(|target| is_wanted(&format!("audit/{}/{target}", audit.package.name)))
        {
            println!("audit/{}/{target}: {}", audit.package.name, audit.run(target, args.verbose)?);
        }
    }
    Ok(())
}
