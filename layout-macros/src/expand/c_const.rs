//! `c_const!`: a C expression as a Rust integer.

use c_layout_core::{Type, Value};
use proc_macro2::{Delimiter, Span, TokenStream};
use syn::{Error, Result};

use super::cache::{Entry, Made};
use super::headers;
use super::output::{code, group, join};
use super::request::Request;
use crate::engine::Options;
use crate::engine::tokens::{Cursor, flatten};

pub fn expand(request: &Request) -> TokenStream {
    let arguments = &request.arguments[0];
    let entry = Entry::new(&request.cache_folder, &format!("c_const {arguments}"), &request.triple);
    let body = match entry.get_or_make(&mut || evaluate(arguments.clone(), &request.triple)) {
        Ok(made) => {
            let rest =
                format!("::__private as __c;{}{}", made.dependencies.declaration(), made.pieces.concat());
            join(&[code("use"), request.facade.clone(), code(&rest)])
        }
        Err(error) => error.into_compile_error(),
    };
    group(Delimiter::Brace, body)
}

fn evaluate(arguments: TokenStream, build: &str) -> Result<Made> {
    let arguments = flatten(arguments);
    let mut cursor = Cursor::new(&arguments);
    let span = cursor.span();
    let Some(expression) = cursor.string().filter(|_| cursor.eat(',') || cursor.is_done()) else {
        return cursor.error("expected a C expression in quotes, as in `c_const!(\"sizeof(long)\")`");
    };
    let mut options = Options::parse(cursor.rest)?;
    options.reject(&["name", "prefix", "rename", "skip", "low_bits", "module"], "`c_const!`")?;
    // Even with no C of its own, an expression may use `size_t` and `offsetof`.
    options.text.get_or_insert((String::new(), Span::call_site()));
    let mut made = Made { dependencies: Default::default(), pieces: Vec::new() };
    let mut first: Option<(String, &str)> = None;
    for (target, note) in headers::targets(&options, build)? {
        let mut loaded = headers::load(&options, target)?;
        made.dependencies.0 += &loaded.dependencies.0;
        let unit = &mut loaded.header.unit;
        let value = unit.eval(&expression).map_err(|error| Error::new(span, error)).and_then(|constant| match constant.value {
            Value::Int(value) => {
                let is_unsigned = matches!(unit.types()[unit.types().resolve(constant.ty)], Type::Int(kind) if !unit.abi().is_signed(kind));
                Ok((value, is_unsigned))
            }
            _ => Err(Error::new(span, format!("`{expression}` is not an integer: its type is `{}`", unit.spell(constant.ty)))),
        });
        headers::keep(loaded);
        let (value, is_unsigned) = value?;
        let shown = if is_unsigned { (value as u128).to_string() } else { value.to_string() };
        match &first {
            None => (first, made.pieces) = (Some((shown, target.triple())), vec![fitted(value, is_unsigned)]),
            Some((other, _)) if *other == shown => {}
            Some((other, triple)) => {
                return Err(Error::new(
                    span,
                    format!("`{expression}` is {other} on {triple} but {shown} on {}{note}", target.triple()),
                ));
            }
        }
    }
    Ok(made)
}

/// An expression of whichever integer type is wanted, which does not compile if that type is too small.
fn fitted(value: i128, is_unsigned: bool) -> String {
    let (range, steps, bits, literal): (_, &[u32], _, _) = match value < 0 && !is_unsigned {
        // `!n` is `-n - 1`, and unlike a minus sign it raises no second error on an unsigned type.
        true => ("Negative", &[8, 16, 32, 64], 129 - value.leading_ones(), format!("!{}", !value)),
        false => (
            "Positive",
            &[7, 8, 15, 16, 31, 32, 63, 64, 127],
            128 - value.leading_zeros(),
            (value as u128).to_string(),
        ),
    };
    let step = steps.iter().find(|&&step| bits <= step).unwrap_or(&128);
    format!("__c::fit::<_,__c::{range}<{step}>,{value}>({literal})")
}
