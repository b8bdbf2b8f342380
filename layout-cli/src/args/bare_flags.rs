//! Lets C flags stand among the other arguments, as they would for a compiler.
//!
//! clap cannot describe `-std=c11` or `-isystem dir`, so each such word becomes the value of a hidden option.

use std::ffi::OsString;

use c_layout_core::Flags;
use clap::Command;

/// The hidden option that receives each word.
pub const C_FLAG: &str = "c-flag";

/// `arguments`, with each word of a C flag rewritten as `--c-flag=WORD`.
pub fn mark_c_flags(program: &Command, mut arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut marked: Vec<OsString> = arguments.by_ref().take(2).collect();
    let takes_c_flags =
        |command: &&Command| command.get_arguments().any(|arg| arg.get_long() == Some(C_FLAG));
    if let Some(command) = marked.get(1).and_then(|name| program.find_subcommand(name)).filter(takes_c_flags)
    {
        while let Some(argument) = arguments.next() {
            let word = argument.to_string_lossy();
            if word == "--" {
                marked.push(argument);
                break;
            } else if let Some(takes_value) = own_option(command, &word) {
                marked.push(argument);
                marked.extend(arguments.by_ref().take(takes_value.into()));
            } else if is_c_flag(&word) {
                marked.push(mark(&argument));
                marked.extend(
                    arguments.by_ref().take(Flags::takes_value(&word).into()).map(|value| mark(&value)),
                );
            } else {
                marked.push(argument);
            }
        }
    }
    marked.extend(arguments);
    marked
}

fn mark(word: &OsString) -> OsString {
    let mut marked = OsString::from(format!("--{C_FLAG}="));
    marked.push(word);
    marked
}

/// If `word` is an option of `command`: whether the next argument is its value.
fn own_option(command: &Command, word: &str) -> Option<bool> {
    if matches!(word, "-h" | "--help") {
        return Some(false);
    }
    command.get_arguments().find_map(|arg| {
        let has_value = match word.strip_prefix("--") {
            Some(long) => {
                let name = long.split('=').next();
                let is_alias = arg.get_all_aliases().unwrap_or_default().contains(&name?);
                (arg.get_long() == name || is_alias).then(|| long.contains('='))?
            }
            // `-pthread` is not `-p thread`.
            None if word.len() > 2 && Flags::parse(&[word.to_owned()]).is_ok() => return None,
            None => !word.strip_prefix('-')?.strip_prefix(arg.get_short()?)?.is_empty(),
        };
        Some(arg.get_action().takes_values() && !has_value)
    })
}

/// Whether `word` is a flag that the core knows, or looks like one that it should refuse by name. The rest is
/// left to clap: it can suggest the `--option` that was meant, and takes `-1` or `-EINVAL` for an expression.
fn is_c_flag(word: &str) -> bool {
    let Some(rest) = word.strip_prefix('-').filter(|rest| !rest.is_empty()) else { return false };
    let is_like_a_name = !rest.starts_with(|c: char| c.is_ascii_lowercase()) && !rest.contains(['=', ',']);
    let looks_like_flag = rest.starts_with(char::is_alphabetic) && !is_like_a_name && !rest.contains('(');
    looks_like_flag || Flags::takes_value(word) || Flags::parse(&[word.to_owned()]).is_ok()
}
