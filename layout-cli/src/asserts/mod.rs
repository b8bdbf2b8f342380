//! `c-layout asserts`: our numbers as C source, which the user's own compiler can confirm.

mod preamble;
mod source;

use anyhow::Result;
use c_layout_core::{NoLayout, SystemHost, Type, Unit};

use crate::args::{Compilation, Inputs};
use crate::fields::Open;
use crate::load::Loader;
use crate::output::{self, Printer, Status};
use crate::records::{Laid, Selection};
use source::Source;

const EXAMPLES: &str = "\
Examples:
  c-layout asserts zlib.h | cc -fsyntax-only -x c -
  c-layout asserts api.h --target thumbv7em-none-eabihf -DBOARD=2 > layout.c
  arm-none-eabi-gcc -mcpu=cortex-m4 -DBOARD=2 -c layout.c";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    compilation: Compilation,
}

pub fn run(args: &Args, out: &mut Printer) -> Result<Status> {
    let config = args.compilation.config(args.compilation.only_target()?, "")?;
    let inputs = args.inputs.read()?;
    let mut loader = Loader::new(1);
    let mut unit = loader.load(&config, &inputs, &mut SystemHost)?;
    let records = args.selection.records(&mut unit, Open::Nameless)?;
    let preamble = preamble::write(&config, &inputs)?;

    let mut source = Source::new(&unit);
    records.laid.iter().for_each(|record| assert_record(&mut source, &unit, record));
    assert_enums(&mut source, &unit, &args.selection);
    assert_typedefs(&mut source, &unit, &args.selection);
    for record in &records.unsupported {
        let message = format!("nothing is asserted of `{}`: {}", record.name, record.reason);
        output::warning(&message);
        source.paragraph();
        source.comment(&message);
    }
    if source.is_empty() {
        output::warning("the input defines no type to assert; `--all` adds those of included headers");
    }
    out.verbatim(&source.finish(&args.compilation.all_flag_words()?, &preamble));

    let is_refused = args.selection.is_by_name() && !records.unsupported.is_empty();
    Ok(if is_refused { Status::BadInput } else { loader.status() })
}

fn assert_record(source: &mut Source, unit: &Unit, Laid { id, name, layout, fields }: &Laid) {
    source.paragraph();
    let types = unit.types();
    let is_in_scope =
        |tag| unit.tag(unit.name(tag)).is_some_and(|ty| types[types.resolve(ty)] == Type::Record(*id));
    if !types[*id].tag.is_none_or(is_in_scope) || is_in_class(unit, name) {
        return source
            .comment(&format!("{name} belongs to a parameter list or a class, and may be out of reach."));
    }
    source.size(name, layout.size);
    source.alignment(name, layout);
    if !types[*id].is_pod {
        return source.comment(&format!("{name} is not plain data, so its members may be out of reach."));
    }
    for field in fields.iter().filter(|field| field.name.is_some()) {
        let path = &field.path;
        if field.is_bit_field() {
            let (offset, size) = (field.offset_text(), field.size_text());
            source
                .comment(&format!("C cannot assert the place of a bit-field: {path} is {size} at {offset}."));
            continue;
        }
        source.offset(name, path, field.bits.start / 8);
        // A flexible array has no size.
        if unit.layout(field.member.ty) != Err(NoLayout::Incomplete) {
            source.member_size(name, path, field.member.bit_size / 8);
        }
    }
}

fn assert_enums(source: &mut Source, unit: &Unit, selection: &Selection) {
    let types = unit.types();
    for id in types.enum_ids().filter(|&id| selection.covers(unit, types[id].loc)) {
        source.paragraph();
        if let Some(ty) = types[id]
            .tag
            .map(|tag| unit.name(tag))
            .filter(|tag| !is_in_class(unit, tag))
            .and_then(|tag| unit.tag(tag))
            && let Ok(layout) = unit.layout(ty)
        {
            source.size(&unit.spell(ty), layout.size);
        }
        for enumerator in &types[id].enumerators {
            let name = unit.name(enumerator.name);
            if unit.enumerator(name).is_some_and(|(found, _)| found == id) && !is_in_class(unit, name) {
                source.value(name, enumerator.value);
            }
        }
    }
}

fn assert_typedefs(source: &mut Source, unit: &Unit, selection: &Selection) {
    let types = unit.types();
    source.paragraph();
    for typedef in
        types.typedef_ids().map(|id| types[id]).filter(|typedef| selection.covers(unit, typedef.loc))
    {
        let names_a_record = matches!(types[types.resolve(typedef.ty)], Type::Record(id)
            if unit.record_name(id).as_deref() == Some(unit.name(typedef.name)));
        if !names_a_record
            && !is_in_class(unit, unit.name(typedef.name))
            && let Ok(layout) = unit.layout(typedef.ty)
        {
            source.size(unit.name(typedef.name), layout.size);
            source.alignment(unit.name(typedef.name), &layout);
        }
    }
}

/// Whether a C++ name is a member of a class, where it may be private.
fn is_in_class(unit: &Unit, name: &str) -> bool {
    let name = name.rsplit(' ').next().unwrap_or_default();
    let mut scopes = name.match_indices("::").filter_map(|(end, _)| unit.tag(&name[..end]));
    scopes.any(|scope| matches!(unit.types()[scope], Type::Record(_)))
}
