//! Asks a compiler for the values of constant expressions and the places of bit-fields.

use std::fmt::Write;

use anyhow::{Result, ensure};

use crate::{Judge, clang_output, gcc_output};

/// The array that holds the values in the compiler's output.
pub(crate) const VALUES: &str = "c_layout_values";

/// A bit-field to find.
pub struct BitField {
    /// The name of the record's type, such as `struct A`.
    pub ty: String,
    /// The member's name, or a path of names with dots between.
    pub member: String,
}

/// A place in a record, in allocation order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    /// The bits before it.
    pub offset: u64,
    /// The bits in it.
    pub size: u64,
}

/// What [`Judge::ask`] found, in the order asked.
pub struct Answers {
    /// Each expression, converted to `unsigned long long`.
    pub values: Vec<u64>,
    /// Each bit-field.
    pub bit_fields: Vec<Bits>,
}

impl Judge {
    /// Evaluates constant expressions after `source`, each converted to `unsigned long long`.
    pub fn values(&self, source: &str, expressions: &[String]) -> Result<Vec<u64>> {
        Ok(self.ask(source, expressions, &[])?.values)
    }

    /// As [`Judge::values`], and finds bit-fields in the same run.
    pub fn ask(&self, source: &str, expressions: &[String], bit_fields: &[BitField]) -> Result<Answers> {
        // A 1 at each end keeps compilers from abbreviating runs of zeros.
        let mut source = format!("{source}\nunsigned long long {VALUES}[] = {{ 1,\n");
        for expression in expressions {
            writeln!(source, "(unsigned long long)({expression}),")?;
        }
        source.push_str("1 };\n");
        let ask = if self.is_clang() { clang_output::ask } else { gcc_output::ask };
        let mut answers = ask(self, source, bit_fields)?;
        answers.values.truncate(expressions.len() + 1);
        ensure!(answers.values.len() > expressions.len(), "{self} gave too few values");
        answers.values.remove(0);
        Ok(answers)
    }
}
