//! gcc's own list of what a header declares, so that nothing can be missing from ours unnoticed.

use std::collections::BTreeSet;

use anyhow::Result;
use c_layout_core::Unit;
use c_layout_tools::{Corpus, Judge};

/// Names, from the Go declarations that `-fdump-go-spec` writes.
pub struct Inventory {
    /// The tags and typedefs that have a size.
    types: BTreeSet<String>,
    objects: BTreeSet<String>,
}

impl Inventory {
    /// Lists what the one compilation in `work` declares.
    pub fn during<T>(judge: &Judge, work: impl FnOnce(&Judge) -> Result<T>) -> Result<(T, Inventory)> {
        let file = tempfile::NamedTempFile::new()?;
        let outcome = work(&judge.clone().with_flags([format!("-fdump-go-spec={}", file.path().display())]))?;
        let listing = std::fs::read(file.path())?;
        let listing = String::from_utf8_lossy(&listing);
        let names = |prefixes: &[&str]| {
            let lines = listing.lines().map(|line| line.trim_start_matches("// "));
            let rests = lines.filter_map(|line| prefixes.iter().find_map(|prefix| line.strip_prefix(prefix)));
            let names = rests.filter_map(|rest| rest.split(' ').next());
            names.filter(|name| !name.starts_with("c_layout_")).map(str::to_owned).collect()
        };
        Ok((outcome, Inventory { types: names(&["const _sizeof_"]), objects: names(&["func _", "var _"]) }))
    }

    /// What gcc's own intrinsics headers declare. Ours stand in for them with only the types.
    pub fn of_intrinsics(corpus: &Corpus) -> Result<Inventory> {
        let source = "#ifdef __SSE__\n#include <x86intrin.h>\n#endif\n#include <stddef.h>\n";
        Ok(Inventory::during(&corpus.judge, |judge| judge.run(&["-S", "-o", "-"], source))?.1)
    }

    /// The names that the unit lacks.
    pub fn missing_from<'a>(
        &'a self,
        unit: &'a Unit,
        builtin: &'a Inventory,
    ) -> impl Iterator<Item = &'a String> {
        let has_size = |name: &str| {
            [unit.tag(name), unit.typedef(name)].into_iter().flatten().any(|ty| unit.layout(ty).is_ok())
        };
        let types = self.types.difference(&builtin.types).filter(move |name| !has_size(name));
        types.chain(self.objects.difference(&builtin.objects).filter(|name| unit.object(name).is_none()))
    }
}
