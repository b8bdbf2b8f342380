//! Asks a compiler for whole layouts.

use std::fmt::{self, Write};

use anyhow::Result;

use crate::{BitField, Bits, Judge};

/// A type to ask about.
#[derive(Clone)]
pub struct Probe {
    /// Its name, such as `struct A`.
    pub ty: String,
    /// The members to find. Those of an anonymous member go by their own names.
    pub members: Vec<(String, MemberKind)>,
}

/// What can be asked about a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemberKind {
    /// It has `offsetof` and `sizeof`.
    Plain,
    /// It has neither.
    BitField,
    /// A flexible array, which has only `offsetof`.
    Flexible,
}

/// A layout. It prints as `size/align/_Alignof/__alignof__ member=bit_offset+bit_size ..`, where the
/// last two alignments are left out if all three agree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// `sizeof`.
    pub size: u64,
    /// Where it is placed after a `char` in a struct.
    pub align: u64,
    /// `_Alignof`.
    pub standard_align: u64,
    /// `__alignof__`.
    pub preferred_align: u64,
    /// The name and place of each member.
    pub members: Vec<(String, Bits)>,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.size, self.align)?;
        if self.standard_align != self.align || self.preferred_align != self.align {
            write!(f, "/{}/{}", self.standard_align, self.preferred_align)?;
        }
        self.members.iter().try_for_each(|(name, bits)| write!(f, " {name}={}+{}", bits.offset, bits.size))
    }
}

impl Judge {
    /// The layout of each type after `source`, from one run of the compiler.
    pub fn shapes(&self, source: &str, probes: &[Probe]) -> Result<Vec<Shape>> {
        let mut source =
            format!("{source}\n#pragma pack()\n#ifdef __cplusplus\n#define _Alignof alignof\n#endif\n");
        let mut expressions = Vec::new();
        let mut bit_fields = Vec::new();
        for (index, Probe { ty, members }) in probes.iter().enumerate() {
            writeln!(source, "struct c_layout_after_{index} {{ char c_layout_first; {ty} c_layout_it; }};")?;
            expressions.extend([
                format!("sizeof({ty})"),
                format!("__builtin_offsetof(struct c_layout_after_{index}, c_layout_it)"),
                format!("_Alignof({ty})"),
                format!("__alignof__({ty})"),
            ]);
            for (name, kind) in members {
                // Headers shadow their own members with macros, as with `sa_handler`.
                if !name.contains('.') && name != "defined" {
                    writeln!(source, "#undef {name}")?;
                }
                let size = match kind {
                    MemberKind::Plain => format!("sizeof((({ty} *)0)->{name})"),
                    MemberKind::Flexible => "0".to_owned(),
                    MemberKind::BitField => {
                        bit_fields.push(BitField { ty: ty.clone(), member: name.clone() });
                        continue;
                    }
                };
                expressions.extend([format!("__builtin_offsetof({ty}, {name})"), size]);
            }
        }
        let answers = self.ask(&source, &expressions, &bit_fields)?;
        let (mut values, mut bit_fields) = (answers.values.into_iter(), answers.bit_fields.into_iter());
        let mut value = || values.next().expect("one value for each expression");
        let shape = |probe: &Probe| {
            let [size, align, standard_align, preferred_align] = [(); 4].map(|()| value());
            let members = probe.members.iter().map(|(name, kind)| match kind {
                MemberKind::BitField => (name.clone(), bit_fields.next().expect("one place for each")),
                _ => (name.clone(), Bits { offset: 8 * value(), size: 8 * value() }),
            });
            Shape { size, align, standard_align, preferred_align, members: members.collect() }
        };
        Ok(probes.iter().map(shape).collect())
    }
}
