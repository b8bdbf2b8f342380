//! Each macro, in a `cargo check` of the crate that uses it, on a small header and a large one.

use anyhow::Result;

use super::{ATTRIBUTE, Row, VULKAN_HEADER, ZLIB_HEADER, ZLIB_ITEMS, module, user};
use crate::measure::{Contender, Pace};
use crate::scratch::Scratch;
use crate::synthetic::Structs;

/// A header, and bindings to a little of it.
struct Subject {
    name: &'static str,
    header: &'static str,
    items: &'static str,
    /// One of the structs among the items.
    record: &'static str,
    /// A field as it is written, and as it would be wrong.
    mistake: (&'static str, &'static str),
}

const SUBJECTS: [Subject; 2] = [
    Subject {
        name: "zlib",
        header: ZLIB_HEADER,
        items: ZLIB_ITEMS,
        record: "gz_header",
        mistake: ("time: uLong", "time: u16"),
    },
    Subject {
        name: "vulkan",
        header: VULKAN_HEADER,
        items: include_str!("../fixtures/vulkan.rs"),
        record: "VkViewport",
        mistake: ("width: f32", "width: u32"),
    },
];

pub fn rows() -> Vec<Row> {
    let mut rows =
        vec![Row::new("macros/1000-structs", "assertions 0.8 or more", Pace::Rebuild, thousand_structs)];
    for subject in &SUBJECTS {
        rows.push(Row::new(format!("macros/{}", subject.name), "", Pace::Rebuild, |scratch| {
            each_macro(scratch, subject)
        }));
    }
    rows
}

fn thousand_structs(scratch: &Scratch) -> Result<Vec<Contender>> {
    let structs = Structs { count: 1000, fields: 10 };
    let (header, items) = (structs.c(), structs.rust(""));
    let check = |name, label, source: &str| Ok(user(scratch, name, &header, source)?.full_check(label));
    scratch.write("structs-file/src/sys.rs", &items)?;
    [
        check("structs-module", "one module", &module(ATTRIBUTE, &items)),
        check("structs-assertions", "bindgen-style assertions", &(items.clone() + &structs.assertions())),
        check("structs-attributes", "an attribute on each", &structs.rust(ATTRIBUTE)),
        check("structs-file", "check_file!", CHECK_FILE),
        check("structs-unchecked", "no check", &items),
    ]
    .into_iter()
    .collect()
}

const CHECK_FILE: &str =
    "pub mod sys;\nc_layout::check_file!(\"src/sys.rs\", module = crate::sys, header = \"wrapper.h\");";

fn each_macro(
    scratch: &Scratch,
    Subject { name, header, items, record, mistake }: &Subject,
) -> Result<Vec<Contender>> {
    let check = |kind: &str, label, source: &str| {
        Ok::<_, anyhow::Error>(user(scratch, &format!("{name}-{kind}"), header, source)?.full_check(label))
    };
    let one_attribute = items.replace(
        &format!("#[repr(C)]\npub struct {record}"),
        &format!("{ATTRIBUTE}\n#[repr(C)]\npub struct {record}"),
    );
    let check_type = format!("{items}\nc_layout::check_type!({record}, header = \"wrapper.h\");");
    let c_const = format!(
        "{items}\npub const SIZE: usize = c_layout::c_const!(\"sizeof({record})\", header = \"wrapper.h\");"
    );
    let wrong = module(ATTRIBUTE, &items.replace(mistake.0, mistake.1));
    scratch.write(&format!("{name}-file/src/sys.rs"), items)?;
    Ok(vec![
        check("unchecked", "no check", items)?,
        check("attribute", "an attribute on one struct", &one_attribute)?,
        check("module", "a module", &module(ATTRIBUTE, items))?,
        check("file", "check_file!", CHECK_FILE)?,
        check("type", "check_type!", &check_type)?,
        check("const", "c_const!", &c_const)?,
        check("wrong", "a failing check", &wrong)?.printing("does not match"),
    ])
}
