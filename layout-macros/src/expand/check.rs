//! The attribute, `check_file!` and `check_type!`: read the Rust, have the engine plan, and write the blocks.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::{Error, Result};

use super::attribute::{module_body, path_option, without_settings};
use super::cache::{Entry, Made};
use super::headers;
use super::output::{self, code, group, join, regrouped, stream};
use super::request::Request;
use super::watch::{Dependencies, Watch};
use crate::engine::collections::Gather;
use crate::engine::rust::{self, Cfg, Items, Kind, Reader};
use crate::engine::tokens::{Cursor, Token, flatten};
use crate::engine::{Options, Source, Subject, plan};

/// The Rust side of a check.
struct Input {
    subject: Subject,
    items: Items,
    /// One for each attribute on the item.
    options: Vec<Options>,
    /// Defines the name by which the checks know a file's module or a foreign type.
    imports: TokenStream,
    files_text: String,
}

pub fn expand(request: &Request, answers: TokenStream) -> TokenStream {
    let (item, mut cfg, mut watch) =
        (flatten(request.input.clone()), read_answers(answers), Watch::default());
    let is_module = request.entry == "attribute" && module_body(&item).is_some();
    let input = read(request, &item, &mut cfg, &mut watch);
    if cfg.has_unanswered {
        return ask(request, &cfg);
    }
    let text = request.input.to_string();
    let module =
        || if is_module { without_settings(request.input.clone(), &text) } else { TokenStream::new() };
    match input.and_then(|input| {
        Ok((blocks(request, &input, &format!("{:?} {text}", cfg.predicates), watch.finish())?, input.items))
    }) {
        Err(error) => join(&[module(), error.into_compile_error()]),
        Ok((blocks, _)) if !is_module => join(&blocks),
        Ok((mut blocks, items)) => {
            // Modules that `cfg` chooses between share a path, and come in the same order here as there.
            let mut hosts: Vec<usize> =
                (0..blocks.len()).filter(|&index| !items.modules[index].is_included).gather();
            let has_nested = hosts.len() > 1;
            let mut block_for =
                |path: &[String]| match hosts.iter().position(|&index| items.modules[index].path == path) {
                    Some(at) => std::mem::take(&mut blocks[hosts.remove(at)]),
                    None => TokenStream::new(),
                };
            output::into_modules(module(), None, &mut block_for, has_nested)
        }
    }
}

/// Has rustc decide the predicates: it expands `cfg_attr` before it calls an attribute macro.
fn ask(request: &Request, cfg: &Cfg) -> TokenStream {
    let call = join(&[
        request.facade.clone(),
        code("::__private::check_configured"),
        group(Delimiter::Parenthesis, request.tokens.clone()),
    ]);
    let mut questions = String::from("#[allow(unexpected_cfgs)]");
    for (predicate, _) in &cfg.predicates {
        questions += &format!(
            "#[cfg_attr({predicate},holds={predicate:?})]#[cfg_attr(not({predicate}),fails={predicate:?})]"
        );
    }
    join(&[code("#"), group(Delimiter::Bracket, call), code(&(questions + "const _:()=();"))])
}

fn read_answers(answers: TokenStream) -> Cfg {
    let mut cfg = Cfg::default();
    for token in flatten(answers) {
        let Token::Group(Delimiter::Bracket, attribute) = token else { continue };
        let attribute = flatten(attribute.stream());
        let mut cursor = Cursor::new(&attribute);
        if let (Some((verdict, _)), true, Some(predicate)) = (cursor.word(), cursor.eat('='), cursor.string())
        {
            cfg.answer(&predicate, verdict == "holds");
        }
    }
    cfg
}

fn read(request: &Request, item: &[Token], cfg: &mut Cfg, watch: &mut Watch) -> Result<Input> {
    let mut options = Vec::new();
    for arguments in &request.arguments {
        let parsed = Options::parse(&flatten(arguments.clone()))?;
        if parsed.text.is_none() && parsed.headers.is_empty() {
            let help =
                "give its text, as in `\"struct A { int x; }\"`, or a header, as in `header = \"zlib.h\"`";
            return Err(Error::new(
                Span::call_site(),
                format!("there is no C to check against\n  help: {help}"),
            ));
        }
        options.push(parsed);
    }
    let path = if request.entry == "check_file" { rust::evaluate_path(item, watch)? } else { String::new() };
    let (mut reader, span) = (Reader::new(watch, cfg, output::lex), Cursor::new(item).span());
    let (subject, imports) = match (request.entry.as_str(), module_body(item)) {
        ("check_file", _) => {
            reader.read_file(&headers::crate_root().join(&path), &path, span)?;
            file_subject(request, &options[0], &reader.files_text)?
        }
        ("check_type", _) => {
            reader.stand_in(item);
            let alias = [code("type __CType="), with_static_lifetimes(request.input.clone()), code(";")];
            (Subject::Type, join(&alias))
        }
        (_, Some(body)) => {
            reader.read(&flatten(body.stream()))?;
            (Subject::Module, TokenStream::new())
        }
        (_, None) => {
            reader.read(item)?;
            if !matches!(&reader.items.items[..], [item] if matches!(item.kind, Kind::Record(_) | Kind::Enum(_) | Kind::Alias(_)))
            {
                let help = "to check functions, statics or constants, put them in a module and the attribute on that";
                let message = format!(
                    "`c_layout` goes on a struct, union, enum, type alias or inline module\n  help: {help}"
                );
                return Err(Error::new(Span::call_site(), message));
            }
            (Subject::Item, TokenStream::new())
        }
    };
    for options in &options {
        match subject {
            Subject::Item | Subject::Type => options.reject(&["module"], "one type")?,
            Subject::Module => options.reject(&["module", "name", "low_bits"], "a module")?,
            Subject::File { .. } => options.reject(&["name", "low_bits"], "a file")?,
        }
    }
    Ok(Input { subject, items: reader.items, options, imports, files_text: reader.files_text })
}

fn file_subject(request: &Request, options: &Options, text: &str) -> Result<(Subject, TokenStream)> {
    let Some(module) = options.module.clone() else {
        return Err(Error::new(
            Span::call_site(),
            "say which module the file is, as in `module = crate::ffi`",
        ));
    };
    let segments: Vec<&str> = module.split("::").gather();
    let is_ancestor =
        segments.iter().all(|segment| matches!(*segment, "self" | "super" | "crate" | "$crate"));
    // We cannot see where we are called from, but the file's own text may hold the call.
    let is_inside = is_ancestor || (segments[0].ends_with("crate") && text.contains("check_file"));
    let is_own_crate = matches!(segments[0], "self" | "super" | "crate");
    if is_ancestor && is_own_crate {
        return Ok((Subject::File { module, is_inside, is_own_crate }, TokenStream::new()));
    }
    // As tokens, the path may start with `$crate`.
    let written = path_option(request.arguments[0].clone(), "module").unwrap_or_default();
    let import = join(&[code("use"), written, code("as __c_module;")]);
    Ok((Subject::File { module: "__c_module".to_owned(), is_inside, is_own_crate }, import))
}

/// A type alias may not leave lifetimes out.
fn with_static_lifetimes(ty: TokenStream) -> TokenStream {
    let mut follows_tick = false;
    let replace = |tree| match (
        std::mem::replace(
            &mut follows_tick,
            matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '\''),
        ),
        tree,
    ) {
        (true, TokenTree::Ident(name)) if name == "_" => Ident::new("static", name.span()).into(),
        (_, TokenTree::Group(old)) => regrouped(&old, with_static_lifetimes(old.stream())),
        (_, tree) => tree,
    };
    stream(ty.into_iter().map(replace).gather())
}

/// The code for each module.
fn blocks(
    request: &Request,
    input: &Input,
    rust_text: &str,
    rust_files: Dependencies,
) -> Result<Vec<TokenStream>> {
    let Items { items, modules } = &input.items;
    let arguments: Vec<String> = request.arguments.iter().map(TokenStream::to_string).gather();
    let mut make = || make(request, input);
    let made = if input.options.iter().all(|options| {
        options.headers.is_empty() && options.text.as_ref().is_none_or(|(text, _)| !text.contains("include"))
    }) {
        make()?
    } else {
        let name = format!("{} {arguments:?} {:?}", request.entry, items.first().map(|item| &item.name));
        let key = [&request.triple, rust_text, &input.files_text].join(" ");
        Entry::new(&request.cache_folder, &name, &key).get_or_make(&mut make)?
    };
    let (preludes, codes) = made.pieces.split_at(modules.len());
    let mut checks = vec![(String::new(), Vec::new()); modules.len()];
    for (item, code) in items.iter().zip(codes).filter(|(_, code)| !code.is_empty()) {
        let (codes, spans) = &mut checks[input.items.host_of(item)];
        codes.push_str(code);
        spans.push(item.span);
    }
    let may_be_deprecated = matches!(input.subject, Subject::Type)
        || rust_text.contains("deprecated")
        || input.files_text.contains("deprecated");
    let mut watched = made.dependencies.declaration() + &rust_files.declaration();
    let block = |(index, (codes, spans)): (usize, &(String, Vec<Span>))| match modules[index].is_included {
        true => TokenStream::new(),
        false => output::block(
            &request.facade,
            input.imports.clone(),
            &(std::mem::take(&mut watched) + &preludes[index]),
            codes,
            spans,
            may_be_deprecated,
        ),
    };
    Ok(checks.iter().enumerate().map(block).gather())
}

/// The pieces are each module's prelude, and then each item's check.
fn make(request: &Request, input: &Input) -> Result<Made> {
    let mut readings = Vec::new();
    for options in &input.options {
        for (target, notes) in headers::targets(options, &request.triple)? {
            readings.push((headers::load(options, target)?, options, notes));
        }
    }
    let mut sources: Vec<Source> = readings
        .iter_mut()
        .map(|(loaded, options, notes)| Source { header: &mut loaded.header, options, notes })
        .gather();
    let plan = plan(&input.items, &input.subject, &mut sources);
    let mut made = Made { dependencies: Dependencies::default(), pieces: plan.preludes };
    for outcome in &plan.outcomes {
        made.pieces.push(outcome.code().unwrap_or_default());
    }
    for (loaded, ..) in readings {
        made.dependencies.0 += &loaded.dependencies.0;
        headers::keep(loaded);
    }
    Ok(made)
}
