//! One side of a comparison: its declarations, its constants, and the files they came from.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use c_layout_core::{
    Config, Constant, EnumId, Enumerator, Host, Input, Loc, SystemHost, TypeId, Unit, Unread, Value,
};

use super::aliases::normalized;
use super::item::Kind;
use crate::load::Loader;
use crate::records::is_built_in;

pub struct Version {
    pub unit: Unit,
    /// Enumerators, macros that have a value, and `const` variables that have one: a name may move among them.
    pub constants: HashMap<String, NamedConstant>,
    /// What each other object-like macro expands to.
    pub aliases: HashMap<String, String>,
    pub unread: Vec<Unread>,
    /// Every file that was read.
    pub files: HashSet<PathBuf>,
}

pub struct NamedConstant {
    pub kind: Kind,
    pub constant: Constant,
    pub loc: Loc,
}

impl Version {
    /// `option` is the one that gives this side its own flags.
    pub fn read(loader: &mut Loader, config: &Config, input: &Input, option: &str) -> Result<Version> {
        let mut host = RecordingHost::default();
        let mut unit = loader.load(config, std::slice::from_ref(input), &mut host)?;
        if let Input::File(path) = input
            && let Some((stray, own)) = file_of_another_copy(&host.canonical(path), &host.files)
        {
            bail!(
                "`{}` reads `{}` in place of its own `{}`\n  help: give it its own include path, with `{option} '-I DIR'`",
                path.display(),
                stray.display(),
                own.display()
            );
        }
        let constants = constants(&mut unit);
        let aliases = aliases(&mut unit, &constants);
        Ok(Version { constants, aliases, unread: unit.unread(), unit, files: host.files })
    }
}

/// The name that reaches an enumerator from outside any C++ scope.
pub fn enumerator_name(unit: &Unit, owner: EnumId, enumerator: &Enumerator) -> String {
    let (declared, name) = (&unit.types()[owner], unit.name(enumerator.name));
    let within =
        |scope: Option<_>| scope.map_or_else(|| name.to_owned(), |it| format!("{}::{name}", unit.name(it)));
    let unscoped = within(declared.scope);
    let is_unscoped =
        !unit.abi().is_cpp() || unit.enumerator(&unscoped).is_some_and(|(found, _)| found == owner);
    if is_unscoped { unscoped } else { within(declared.tag.or(declared.scope)) }
}

fn aliases(unit: &mut Unit, constants: &HashMap<String, NamedConstant>) -> HashMap<String, String> {
    let mut aliases = HashMap::new();
    for info in unit.macros() {
        let name = unit.name(info.name).to_owned();
        if !info.is_function_like
            && !constants.contains_key(&name)
            && !is_built_in(unit, info.loc)
            && let Ok(expansion) = unit.expand(&name)
        {
            aliases.insert(name, normalized(&expansion));
        }
    }
    aliases
}

fn constants(unit: &mut Unit) -> HashMap<String, NamedConstant> {
    let mut constants = HashMap::new();
    let types = unit.types();
    for id in types.enum_ids() {
        let ty = types[id].underlying.as_ref().map_or(TypeId::VOID, |&kind| TypeId::int(kind));
        for enumerator in &types[id].enumerators {
            let constant = Constant { value: Value::Int(enumerator.value), ty };
            let named = NamedConstant { kind: Kind::Enumerator, constant, loc: enumerator.loc };
            constants.insert(enumerator_name(unit, id, enumerator), named);
        }
    }

    let variables = unit.objects().iter().filter(|object| types.is_const(object.ty));
    let macros =
        unit.macros().into_iter().filter(|info| !info.is_function_like && !is_built_in(unit, info.loc));
    let names: Vec<_> = variables
        .map(|object| (object.name, object.loc))
        .chain(macros.map(|info| (info.name, info.loc)))
        .collect();
    for (name, loc) in names {
        let name = unit.name(name).to_owned();
        if let Ok(constant) = unit.eval(&name) {
            constants.insert(name, NamedConstant { kind: Kind::Constant, constant, loc });
        }
    }
    constants
}

/// Finds a file that came from an installed copy of the library although `header`'s own copy has a different
/// one, as when `v1/lib/a.h` includes `<lib/b.h>` and `v1` is not on the include path. Both sides would then
/// read the same file, and its changes would go unseen. Returns that file, and the one that was passed over.
fn file_of_another_copy<'a>(header: &Path, files: &'a HashSet<PathBuf>) -> Option<(&'a Path, PathBuf)> {
    let passed_over = |file: &Path, root: &Path, other_root: &Path| {
        let own = root.join(file.strip_prefix(other_root).ok()?);
        let is_passed_over = other_root.join(header.strip_prefix(root).ok()?).is_file()
            && !files.contains(&SystemHost.canonical(&own))
            && SystemHost.read(&own).ok()? != SystemHost.read(file).ok()?;
        is_passed_over.then_some(own)
    };
    let own_copy = |file: &Path| {
        // A library's headers are at the root of the include path, or in a folder of its name.
        let mut roots = header.ancestors().skip(1).take(2);
        roots.find_map(|root| {
            file.ancestors().skip(1).find_map(|other_root| passed_over(file, root, other_root))
        })
    };
    files.iter().filter_map(|file| Some((file.as_path(), own_copy(file)?))).min()
}

/// The real disk, with a note of each file read.
#[derive(Default)]
struct RecordingHost {
    files: HashSet<PathBuf>,
}

impl Host for RecordingHost {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = SystemHost.read(path)?;
        self.files.insert(SystemHost.canonical(path));
        Ok(bytes)
    }

    fn is_file(&mut self, path: &Path) -> bool {
        SystemHost.is_file(path)
    }

    fn is_dir(&mut self, path: &Path) -> bool {
        SystemHost.is_dir(path)
    }

    fn var(&mut self, name: &str) -> Option<OsString> {
        SystemHost.var(name)
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        SystemHost.canonical(path)
    }

    fn list(&mut self, dir: &Path) -> Vec<String> {
        SystemHost.list(dir)
    }
}
