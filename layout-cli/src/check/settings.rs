//! What to check against: the command line, on top of the crate's `[package.metadata.c-layout]`.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use c_layout_core::{Compiler, Config, Flags, Input, SystemHost, Target};
use serde::Deserialize;

use super::package::Package;
use crate::args::{Compilation, FLAGS_VARIABLE, Format, HOST_TRIPLE};
use crate::engine::options::{Allow, Options};

const EXAMPLES: &str = "\
Examples:
  c-layout check --header zlib.h
  c-layout check --manifest-path ../git2-sys/Cargo.toml --header git2.h -Ivendor/include --skip 'GIT_PRIVATE_*'
  c-layout check --header sys/stat.h --target i686 --target aarch64 --format json

Each option can also be kept in the crate's Cargo.toml:
  [package.metadata.c-layout]
  header = [\"zlib.h\"]
  skip = [\"gzFile_s\"]";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The crate's Cargo.toml [default: the nearest one]
    #[arg(long, value_name = "PATH")]
    pub manifest_path: Option<PathBuf>,

    /// The package to check, in a workspace
    #[arg(short, long, value_name = "NAME")]
    pub package: Option<String>,

    /// A header: a path, or a name on the include path. Several are read in order, as one unit
    #[arg(long = "header", value_name = "HEADER", num_args = 1..)]
    headers: Vec<String>,

    /// C declarations, read after the headers
    #[arg(short = 'e', value_name = "C TEXT", allow_hyphen_values = true)]
    texts: Vec<String>,

    /// The crate's features to turn on, with commas or spaces between
    #[arg(long)]
    features: Vec<String>,

    /// Turn on all of the crate's features
    #[arg(long)]
    all_features: bool,

    /// Leave the crate's default features off
    #[arg(long)]
    no_default_features: bool,

    /// What C's names start with and Rust's do not, such as Vk
    #[arg(long)]
    prefix: Option<String>,

    /// The C name of an item or of Type.field
    #[arg(long = "rename", value_name = "RUST=C", value_delimiter = ',')]
    renames: Vec<String>,

    /// An item, module or Type.field to leave out; * matches any text
    #[arg(long = "skip", value_name = "PATTERN", value_delimiter = ',', num_args = 1..)]
    skips: Vec<String>,

    /// A difference to accept
    #[arg(long, value_delimiter = ',', value_parser = Allow::NAMES)]
    allow: Vec<String>,

    #[command(flatten)]
    compilation: Compilation,

    /// Where to build, to make the next run faster [default: the crate's target folder if it exists, else a temporary one]
    #[arg(long, value_name = "FOLDER")]
    pub target_dir: Option<PathBuf>,

    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Stored {
    #[serde(alias = "headers")]
    header: Strings,
    #[serde(alias = "targets")]
    target: Strings,
    flags: Strings,
    compiler: Option<String>,
    features: Strings,
    all_features: bool,
    no_default_features: bool,
    prefix: String,
    rename: BTreeMap<String, String>,
    skip: Strings,
    allow: Strings,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Strings {
    One(String),
    Many(Vec<String>),
}

impl Default for Strings {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl Strings {
    fn then(self, more: &[String]) -> Vec<String> {
        match self {
            Self::One(one) => [&[one], more].concat(),
            Self::Many(many) => [&many, more].concat(),
        }
    }
}

pub struct Features {
    pub named: Vec<String>,
    pub has_default: bool,
}

pub struct Settings {
    pub inputs: Vec<Input>,
    pub targets: Vec<Target>,
    pub features: Features,
    pub options: Options,
    compiler: Option<Compiler>,
    flags: Vec<String>,
    crate_folder: PathBuf,
}

impl Settings {
    pub fn new(args: &Args, package: &Package) -> Result<Self> {
        let in_manifest = "in [package.metadata.c-layout]";
        let stored =
            Option::<Stored>::deserialize(&package.settings).context(in_manifest)?.unwrap_or_default();

        let mut flags = Flags::split(&stored.flags.then(&[]).join(" ")).context(in_manifest)?;
        flags.extend(with_paths_from_here(args.compilation.all_flag_words()?));
        Flags::parse(&flags)?;

        let mut headers = stored.header.then(&[]);
        let file = |header: &String| file_of(header, &package.folder, &flags);
        let stored_files: Vec<PathBuf> = headers.iter().map(file).collect();
        let given = args.headers.iter().map(|header| from_here(header));
        headers.extend(given.filter(|header| !stored_files.contains(&file(header))));
        let mut inputs: Vec<Input> = headers.into_iter().map(Input::Header).collect();
        inputs.extend(args.texts.iter().cloned().map(Input::Text));
        ensure!(!inputs.is_empty(), "no C to check against: give `--header`, or set `header` {in_manifest}");

        let stored_targets = stored.target.then(&[]);
        let targets = match args.compilation.targets.is_empty() && !stored_targets.is_empty() {
            true => stored_targets
                .iter()
                .map(|name| Target::resolve(name, Some(HOST_TRIPLE)))
                .collect::<Result<_, _>>()?,
            false => args.compilation.resolved_targets()?,
        };
        let compiler = stored.compiler.map(|name| name.parse()).transpose().context(in_manifest)?;

        let listed = stored.features.then(&args.features).join(" ").replace(',', " ");
        let mut named: Vec<String> = listed.split_whitespace().map(str::to_owned).collect();
        if args.all_features || stored.all_features {
            named.extend_from_slice(&package.all_features);
        }
        let features =
            Features { named, has_default: !(args.no_default_features || stored.no_default_features) };

        let mut options = Options {
            prefix: args.prefix.clone().unwrap_or(stored.prefix),
            skips: stored.skip.then(&args.skips),
            ..Options::default()
        };
        for rename in &args.renames {
            let (rust, c) =
                rename.split_once('=').with_context(|| format!("write `--rename {rename}=c_name`"))?;
            options.renames.push((rust.trim().to_owned(), c.trim().to_owned()));
        }
        options.renames.extend(stored.rename);
        for name in stored.allow.then(&args.allow) {
            options.allow.add(&name).map_err(|error| anyhow!(error)).context(in_manifest)?;
        }
        let (compiler, crate_folder) = (args.compilation.compiler.or(compiler), package.folder.clone());
        Ok(Self { inputs, targets, features, options, compiler, flags, crate_folder })
    }

    /// `include_dirs` come from the crate's build script, and are searched after the user's. `build_flags` is
    /// `C_LAYOUT_FLAGS` as the crate's macros would see it.
    pub fn config(
        &self,
        target: Target,
        include_dirs: &[PathBuf],
        build_flags: Option<&str>,
    ) -> Result<Config> {
        // What the build merely inherits from us is among `flags` already.
        let build_flags =
            build_flags.filter(|&flags| Some(flags) != std::env::var(FLAGS_VARIABLE).ok().as_deref());
        let in_build = || format!("in the {FLAGS_VARIABLE} that the crate's build sets");
        let build_flags = Flags::split(build_flags.unwrap_or_default()).with_context(in_build)?;
        Flags::parse(&build_flags).with_context(in_build)?;
        // pkg-config names the host's own folders, which would bring the host's libc to another target.
        let of_host = Config::new(Target::from_triple(HOST_TRIPLE)?).system_include_dirs(&mut SystemHost);
        let extra = include_dirs
            .iter()
            .filter(|dir| !of_host.contains(dir))
            .map(|dir| format!("-I{}", dir.display()));
        let mut config = Config::new(target);
        config.compiler = self.compiler.unwrap_or(config.compiler);
        config.flags =
            Flags::parse(&self.flags.iter().cloned().chain(build_flags).chain(extra).collect::<Vec<_>>())?;
        config.base_dir.clone_from(&self.crate_folder);
        Ok(config)
    }
}

/// The file that a header's name leads to from the crate's root or a `-I` folder, else the name itself.
fn file_of(header: &str, crate_folder: &Path, flags: &[String]) -> PathBuf {
    let folders = flags.iter().enumerate().filter_map(|(index, flag)| match flag.strip_prefix("-I")? {
        "" => flags.get(index + 1).map(String::as_str),
        folder => Some(folder),
    });
    let mut paths = [""].into_iter().chain(folders).map(|folder| crate_folder.join(folder).join(header));
    paths.find_map(|path| path.canonicalize().ok()).unwrap_or_else(|| header.into())
}

/// Paths start from the crate's root, as in the macros, unless one on the command line exists from here.
fn from_here(path: &str) -> String {
    let absolute = path::absolute(path).ok().filter(|_| Path::new(path).exists());
    absolute.map_or_else(|| path.to_owned(), |path| path.display().to_string())
}

fn with_paths_from_here(mut words: Vec<String>) -> Vec<String> {
    const TAKE_A_PATH: [&str; 9] = [
        "-I",
        "-isystem",
        "-iquote",
        "-idirafter",
        "-include",
        "-imacros",
        "-isysroot",
        "--sysroot=",
        "--sysroot",
    ];
    let mut is_path = false;
    for word in &mut words {
        let flag =
            if is_path { Some("") } else { TAKE_A_PATH.into_iter().find(|flag| word.starts_with(flag)) };
        is_path = !is_path && flag == Some(word);
        if let Some(flag) = flag.filter(|_| !is_path) {
            *word = format!("{flag}{}", from_here(&word[flag.len()..]));
        }
    }
    words
}
