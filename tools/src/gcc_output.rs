//! Reads gcc's answers from the data in an object file.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::ask::VALUES;
use crate::{Answers, BitField, Bits, Judge};

pub(crate) fn ask(judge: &Judge, mut source: String, bit_fields: &[BitField]) -> Result<Answers> {
    // A record with nothing set but one bit-field shows where that is.
    for (index, BitField { ty, member }) in bit_fields.iter().enumerate() {
        writeln!(source, "{ty} c_layout_bits_{index} = {{ .{member} = -1 }};")?;
        writeln!(source, "unsigned long long c_layout_size_{index} = sizeof({ty});")?;
    }
    let directory = tempfile::tempdir()?;
    let path = directory.path().join("answers.o");
    judge
        .run(&["-w", "-fno-diagnostics-show-caret", "-pipe", "-c", "-o", &path.to_string_lossy()], &source)?;
    let bytes = std::fs::read(path)?;
    let file = object::File::parse(bytes.as_slice())?;
    let data = Data::read(&file);
    let find = |index| {
        let size = data.numbers(&format!("c_layout_size_{index}"))?.next().context("no size")?;
        data.set_bits(&format!("c_layout_bits_{index}"), size)
    };
    Ok(Answers {
        values: data.numbers(VALUES)?.collect(),
        bit_fields: (0..bit_fields.len()).map(find).collect::<Result<_>>()?,
    })
}

struct Data<'a> {
    /// The bytes from each symbol to the end of its section, since COFF symbols have no size.
    symbols: HashMap<&'a str, &'a [u8]>,
    is_little_endian: bool,
}

impl<'a> Data<'a> {
    fn read(file: &object::File<'a>) -> Data<'a> {
        let symbols = file.symbols().filter_map(|symbol| {
            let section = file.section_by_index(symbol.section_index()?).ok()?;
            let start = symbol.address().checked_sub(section.address())?;
            Some((symbol.name().ok()?.trim_start_matches('_'), section.data().ok()?.get(start as usize..)?))
        });
        Data { symbols: symbols.collect(), is_little_endian: file.is_little_endian() }
    }

    fn bytes(&self, name: &str) -> Result<&'a [u8]> {
        self.symbols.get(name).copied().with_context(|| format!("gcc's output has no data for {name}"))
    }

    fn numbers(&self, name: &str) -> Result<impl Iterator<Item = u64> + use<'a>> {
        let decode = if self.is_little_endian { u64::from_le_bytes } else { u64::from_be_bytes };
        Ok(self.bytes(name)?.as_chunks().0.iter().copied().map(decode))
    }

    fn set_bits(&self, name: &str, size: u64) -> Result<Bits> {
        let bytes = self.bytes(name)?.get(..size as usize).with_context(|| format!("{name} is cut short"))?;
        let first =
            bytes.iter().position(|&byte| byte != 0).with_context(|| format!("{name} is all zero"))?;
        let skipped =
            if self.is_little_endian { bytes[first].trailing_zeros() } else { bytes[first].leading_zeros() };
        Ok(Bits {
            offset: 8 * first as u64 + u64::from(skipped),
            size: bytes.iter().map(|byte| u64::from(byte.count_ones())).sum(),
        })
    }
}
