//! Reads each of a crate's files for its child modules and its imports.

use std::collections::BTreeMap;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

use crate::Result;

/// From the crate's root.
pub type ModulePath = Vec<String>;

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub imports: Vec<ModulePath>,
    /// The names that its `use` items bring in, and where from.
    pub names: BTreeMap<String, ModulePath>,
    path: ModulePath,
    children: Vec<String>,
}

pub fn modules(read: &dyn Fn(&str) -> Option<String>) -> Result<BTreeMap<ModulePath, Module>> {
    let (mut modules, mut open) = (BTreeMap::new(), vec![ModulePath::new()]);
    while let Some(path) = open.pop() {
        let stem = if path.is_empty() { "lib".into() } else { path.join("/") };
        let files = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
        let found = files.into_iter().find_map(|file| Some((read(&file)?, file)));
        let (text, file) = found.ok_or_else(|| format!("there is no file for `{stem}`"))?;
        let syntax = syn::parse_file(&text).map_err(|error| format!("{file}: {error}"))?;
        let children = syntax.items.iter().filter_map(|item| match item {
            Item::Mod(child) if child.content.is_none() && !is_test(&child.attrs) => {
                Some(child.ident.to_string())
            }
            _ => None,
        });
        let mut module =
            Module { file, path: path.clone(), children: children.collect(), ..Module::default() };
        module.visit_file(&syntax);
        open.extend(
            module.children.iter().map(|child| [&path[..], std::slice::from_ref(child)].concat()),
        );
        modules.insert(path, module);
    }
    Ok(modules)
}

fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| {
        let is_for_tests = it.parse_args::<syn::Ident>().is_ok_and(|word| word == "test");
        it.path().is_ident("test") || it.path().is_ident("cfg") && is_for_tests
    })
}

impl Module {
    /// `None` for a path that names nothing in another file of the crate.
    fn absolute(&self, written: &[String]) -> Option<ModulePath> {
        let first = written.first()?;
        if !["crate", "super", "self"].contains(&first.as_str()) && !self.children.contains(first) {
            return None;
        }
        let mut path = self.path.clone();
        for segment in written {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        Some(path)
    }

    fn add_use(&mut self, tree: &UseTree, mut written: ModulePath, is_public: bool) {
        let (item, name) = match tree {
            UseTree::Path(step) => {
                written.push(step.ident.to_string());
                return self.add_use(&step.tree, written, is_public);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_use(tree, written.clone(), is_public));
            }
            UseTree::Name(it) => (it.ident.to_string(), it.ident.to_string()),
            UseTree::Rename(it) => (it.ident.to_string(), it.rename.to_string()),
            UseTree::Glob(_) => ("self".into(), "*".into()),
        };
        written.push(item);
        if let Some(path) = self.absolute(&written) {
            if !(is_public && path.starts_with(&self.path)) {
                self.imports.push(path.clone());
            }
            self.names.insert(name, path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(it) if is_test(&it.attrs) => {}
            Item::Mod(it) if is_test(&it.attrs) => {}
            Item::Fn(it) if is_test(&it.attrs) => {}
            Item::Use(it) => {
                self.add_use(&it.tree, Vec::new(), !matches!(it.vis, Visibility::Inherited))
            }
            _ => visit::visit_item(self, item),
        }
    }

    /// The path in `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is a variable or a function, even if a module shares it.
        if path.segments.len() > 1 {
            let written: ModulePath = path.segments.iter().map(|it| it.ident.to_string()).collect();
            self.imports.extend(self.absolute(&written));
        }
        visit::visit_path(self, path);
    }
}
