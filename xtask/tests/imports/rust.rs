//! Finds a crate's imports in Rust, and traces each name through any re-exports to the file that defines it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Item, ItemUse, UseTree, Visibility, visit::Visit};

use crate::import::Import;

/// The segments of a path. A module's starts from the crate's root.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    defined: BTreeSet<String>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path that is written in it, with its line. A re-export only passes a name on, so it is not here.
    paths: Vec<(Segments, usize)>,
}

enum Target<'a> {
    Module(Segments),
    ItemIn(&'a Path),
}

/// Re-exports are followed this far, which also ends the search through globs that import each other.
const MOST_HOPS: u32 = 8;

/// All that cross from one file to another. Code under `#[cfg(test)]` is left out.
pub fn imports(src: &Path) -> Vec<Import> {
    let root = ["lib.rs", "main.rs"].into_iter().find(|file| src.join(file).exists()).expect("a crate has a root");
    let mut tree = Tree { src, modules: BTreeMap::new() };
    tree.read_file(Vec::new(), root.into());

    let mut imports = Vec::new();
    for (name, module) in &tree.modules {
        for (path, line) in &module.paths {
            if let Some(Target::ItemIn(file)) = tree.resolve(name, path, MOST_HOPS)
                && file != module.file
            {
                let (name, defined_in) = (path.join("::"), file.into());
                imports.push(Import { file: module.file.clone(), line: *line, name, defined_in });
            }
        }
    }
    imports
}

struct Tree<'a> {
    src: &'a Path,
    modules: BTreeMap<Segments, Module>,
}

impl Tree<'_> {
    fn read_file(&mut self, name: Segments, file: PathBuf) {
        let path = self.src.join(&file);
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        self.read_items(name, file, &syntax.items);
    }

    fn read_items(&mut self, name: Segments, file: PathBuf, items: &[Item]) {
        let mut module = Module { file, ..Module::default() };
        for item in items {
            let (attributes, ident) = head_of(item);
            if attributes.iter().any(is_for_tests) {
                continue;
            }
            if let Item::Mod(child) = item {
                let child_name = [&name[..], &[child.ident.to_string()]].concat();
                match &child.content {
                    Some((_, items)) => self.read_items(child_name, module.file.clone(), items),
                    None => self.read_file(child_name.clone(), self.file_of(&child_name)),
                }
                continue;
            }
            module.defined.extend(ident.map(Ident::to_string));
            module.visit_item(item);
            if !matches!(item, Item::Use(_)) {
                find_paths(item.to_token_stream(), &mut module.paths);
            }
        }
        self.modules.insert(name, module);
    }

    fn file_of(&self, module: &[String]) -> PathBuf {
        let folder = PathBuf::from_iter(module);
        let in_folder = folder.join("mod.rs");
        if self.src.join(&in_folder).exists() { in_folder } else { folder.with_extension("rs") }
    }

    /// What `path` means in the module `scope`, or `None` if that is not of this crate.
    fn resolve(&self, scope: &[String], path: &[String], hops: u32) -> Option<Target<'_>> {
        let (first, rest) = path.split_first()?;
        let target = match first.as_str() {
            "crate" => Target::Module(Vec::new()),
            "self" => Target::Module(scope.into()),
            "super" => Target::Module(scope.split_last()?.1.into()),
            name => self.look_up(scope, name, !rest.is_empty(), hops)?,
        };
        match target {
            // A name that cannot be found in a module, and comes from no other crate, was made there by a macro.
            Target::Module(module) if !rest.is_empty() => self.resolve(&module, rest, hops).or_else(|| {
                let module = &self.modules[&module];
                (!module.aliases.contains_key(&rest[0])).then_some(Target::ItemIn(&module.file))
            }),
            target => Some(target),
        }
    }

    /// A module and a function can share a name. `is_prefix` says that more of the path follows.
    fn look_up(&self, scope: &[String], name: &str, is_prefix: bool, hops: u32) -> Option<Target<'_>> {
        let (module, hops) = (&self.modules[scope], hops.checked_sub(1)?);
        let child = [scope, &[name.to_owned()]].concat();
        let child = self.modules.contains_key(&child).then_some(Target::Module(child));
        if is_prefix && child.is_some() {
            return child;
        }
        if module.defined.contains(name) {
            return Some(Target::ItemIn(&module.file));
        }
        if let Some(path) = module.aliases.get(name) {
            return self.resolve(scope, path, hops);
        }
        child.or_else(|| {
            module.globs.iter().filter(|glob| glob[0] != name).find_map(|glob| {
                match self.resolve(scope, glob, hops.min(2))? {
                    Target::Module(source) => self.look_up(&source, name, is_prefix, hops),
                    Target::ItemIn(_) => None,
                }
            })
        })
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }
}

impl Module {
    fn add_use(&mut self, prefix: Segments, tree: &UseTree, is_re_export: bool) {
        let joined = |ident: &Ident| prefix.iter().cloned().chain([ident.to_string()]).collect();
        let (ident, alias) = match tree {
            UseTree::Path(path) => return self.add_use(joined(&path.ident), &path.tree, is_re_export),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(prefix.clone(), tree, is_re_export));
            }
            UseTree::Glob(_) => return self.globs.push(prefix),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        let path: Segments = if ident == "self" { prefix.clone() } else { joined(ident) };
        self.aliases.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        if !is_re_export {
            self.paths.push((path, ident.span().start().line));
        }
    }
}

/// An item's attributes, and the name that it defines.
fn head_of(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(it) => (&it.attrs, Some(&it.ident)),
        Item::Enum(it) => (&it.attrs, Some(&it.ident)),
        Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
        Item::Impl(it) => (&it.attrs, None),
        Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
        Item::Mod(it) => (&it.attrs, None),
        Item::Static(it) => (&it.attrs, Some(&it.ident)),
        Item::Struct(it) => (&it.attrs, Some(&it.ident)),
        Item::Trait(it) => (&it.attrs, Some(&it.ident)),
        Item::Type(it) => (&it.attrs, Some(&it.ident)),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let text = attribute.meta.to_token_stream().to_string().replace(' ', "");
    ["cfg(test)", "cfg(doctest)", "cfg(all(test,"].iter().any(|start| text.starts_with(start))
}

/// It reads tokens, and not the syntax tree, so as to see into the arguments of macros.
fn find_paths(tokens: TokenStream, paths: &mut Vec<(Segments, usize)>) {
    let tokens = Vec::from_iter(tokens);
    let is_separator = |tokens: &[TokenTree]| {
        matches!(tokens, [TokenTree::Punct(a), TokenTree::Punct(b), ..]
            if a.as_char() == ':' && a.spacing() == Spacing::Joint && b.as_char() == ':')
    };
    let is = |token: Option<&TokenTree>, mark| matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == mark);
    for (at, token) in tokens.iter().enumerate() {
        let back = |steps| at.checked_sub(steps).map(|at| &tokens[at]);
        match token {
            TokenTree::Group(group) => find_paths(group.stream(), paths),
            TokenTree::Ident(first) => {
                let is_member = is(back(1), '.') && !is(back(2), '.');
                let is_label = is(tokens.get(at + 1), ':') && !is_separator(&tokens[at + 1..]);
                if is_member || is_label || (at >= 2 && is_separator(&tokens[at - 2..])) {
                    continue;
                }
                let rest = tokens[at + 1..].chunks_exact(3).map_while(|step| match &step[2] {
                    TokenTree::Ident(ident) if is_separator(step) => Some(ident),
                    _ => None,
                });
                paths
                    .push(([first].into_iter().chain(rest).map(Ident::to_string).collect(), first.span().start().line));
            }
            _ => {}
        }
    }
}
