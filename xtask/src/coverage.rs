//! Finds the public calls that a binding lacks.
//!
//! A binding has a call when its source uses that name as a method or a path, so two types' calls
//! of one name count together. Calls that macros define are not seen.

use std::collections::BTreeSet;

use syn::visit::Visit;
use syn::{ImplItem, Item, Type, UseName, Visibility};

use crate::Result;

#[derive(Default)]
struct Names(BTreeSet<String>);

impl Visit<'_> for Names {
    fn visit_use_name(&mut self, name: &UseName) {
        self.0.insert(name.ident.to_string());
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// `Type::method` and `function`, for each public one in the `files` of a crate. `roots` are its
/// public modules.
pub fn public_calls(roots: &[String], files: &[String]) -> Result<BTreeSet<String>> {
    let items = |files: &[String]| -> Result<Vec<Item>> {
        let parsed = files.iter().map(|text| Ok(syn::parse_file(text)?.items));
        Ok(parsed.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    };
    let mut exported = Names::default();
    for item in items(roots)? {
        match item {
            Item::Use(item) if is_public(&item.vis) => exported.visit_item_use(&item),
            Item::Struct(item) if is_public(&item.vis) => {
                _ = exported.0.insert(item.ident.to_string())
            }
            _ => {}
        }
    }
    let mut calls = BTreeSet::new();
    for item in items(files)? {
        match item {
            Item::Fn(item)
                if is_public(&item.vis) && exported.0.contains(&item.sig.ident.to_string()) =>
            {
                calls.insert(item.sig.ident.to_string());
            }
            Item::Impl(block) => {
                let Type::Path(path) = &*block.self_ty else { continue };
                let owner = path.path.segments.last().map(|last| last.ident.to_string());
                let Some(owner) = owner.filter(|owner| exported.0.contains(owner)) else {
                    continue;
                };
                for item in block.items {
                    if let ImplItem::Fn(method) = item
                        && is_public(&method.vis)
                    {
                        calls.insert(format!("{owner}::{}", method.sig.ident));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(calls)
}

/// The names in `source` that follow a dot or a colon, outside comments.
pub fn used_names(source: &str) -> BTreeSet<&str> {
    let code = source
        .lines()
        .filter(|line| !["//", "--"].iter().any(|it| line.trim_start().starts_with(it)));
    let after_separator = code.flat_map(|line| line.split(['.', ':']).skip(1));
    after_separator
        .filter_map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next())
        .collect()
}

/// What is wrong with a binding that uses these names, and says that it leaves out `left_out`. That
/// has calls, and `Type::*` for all of a type's.
pub fn faults(calls: &BTreeSet<String>, used: &BTreeSet<&str>, left_out: &[&str]) -> Vec<String> {
    let is_missing = |call: &&String| !used.contains(call.rsplit(':').next().unwrap_or(call));
    let covers = |entry: &str, call: &str| {
        entry.strip_suffix('*').map_or(entry == call, |owner| call.starts_with(owner))
    };
    let missing: Vec<_> = calls.iter().filter(is_missing).collect();
    let unlisted = missing.iter().filter(|call| !left_out.iter().any(|entry| covers(entry, call)));
    let stale = left_out.iter().filter(|entry| !calls.iter().any(|call| covers(entry, call)));
    let unlisted = unlisted.map(|call| format!("{call} is missing"));
    unlisted.chain(stale.map(|entry| format!("{entry} is listed, but is no public call"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_is_neither_used_nor_listed_is_found() {
        let root = "pub use world::{World, overlaps}; use inner::Store;".to_owned();
        let file = "pub fn overlaps() {} impl Store { pub fn slot() {} }
            impl<T> World<T> { pub fn add() {} pub fn retain() {} pub fn ride() {} fn insert() {} }";
        let calls = public_calls(&[root], &[file.to_owned()]).unwrap();
        let used = used_names("world.add(carom::overlaps());\n// world.ride()\nlet ride = 1;");
        assert_eq!(
            faults(&calls, &used, &["World::retain", "World::gone"]),
            ["World::ride is missing", "World::gone is listed, but is no public call"]
        );
        assert_eq!(faults(&calls, &used, &["World::*"]), [""; 0]);
    }
}
