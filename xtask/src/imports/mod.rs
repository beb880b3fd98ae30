//! Finds import cycles in a crate, between files and between folders.
//!
//! An import is a `use`, or a path that begins with `crate`, `super` or a child module. It is
//! followed through re-exports to the file that defines the item. A module that only re-exports
//! from its own children does not import them, and code that only tests compile does not count.

mod parse;

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use parse::{Module, ModulePath};

/// By sibling, the siblings that it imports from, each with one import as the evidence.
type Graph = BTreeMap<ModulePath, BTreeMap<ModulePath, String>>;

/// Describes the cycles of the crate whose files `read` gives, by their paths from `src`. The items in
/// `recursive`, such as `shape::Shape`, may be imported from anywhere within their top-level module.
pub fn cycles(read: &dyn Fn(&str) -> Option<String>, recursive: &[&str]) -> Result<Vec<String>> {
    let modules = parse::modules(read)?;
    let mut graph = Graph::new();
    for (from, module) in &modules {
        let is_exempt = |import: &ModulePath| {
            import.first() == from.first() && recursive.contains(&import.join("::").as_str())
        };
        for import in module.imports.iter().filter(|import| !is_exempt(import)) {
            let to = definition(&modules, import.clone());
            // Every cycle of files shows among the entries of the folder that holds them all.
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let [a, b] =
                [from, &to].map(|path| path.iter().take(shared + 1).cloned().collect::<Vec<_>>());
            if a != b {
                let evidence = format!("{} imports {}", module.file, import.join("::"));
                graph
                    .entry(tagged(a, shared))
                    .or_default()
                    .entry(tagged(b, shared))
                    .or_insert(evidence);
            }
        }
    }
    let (mut done, mut found) = (BTreeSet::new(), Vec::new());
    graph.keys().for_each(|node| search(&graph, &mut vec![node], &mut done, &mut found));
    Ok(found)
}

/// A folder's own file is one of its entries, and not the folder.
fn tagged(mut path: ModulePath, folder_depth: usize) -> ModulePath {
    if path.len() == folder_depth {
        path.push("self".into());
    }
    path
}

/// The module that defines the item at `path`.
fn definition(modules: &BTreeMap<ModulePath, Module>, path: ModulePath) -> ModulePath {
    let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth])).unwrap_or(0);
    let (home, rest) = path.split_at(depth);
    match rest.first().and_then(|name| modules[home].names.get(name)) {
        Some(source) if *source != path[..=depth] => {
            definition(modules, [source, &rest[1..]].concat())
        }
        _ => home.to_vec(),
    }
}

/// Depth-first search from the end of `trail`. An edge back into the trail closes a cycle.
fn search<'g>(
    graph: &'g Graph,
    trail: &mut Vec<&'g ModulePath>,
    done: &mut BTreeSet<&'g ModulePath>,
    found: &mut Vec<String>,
) {
    let node = trail[trail.len() - 1];
    if done.contains(node) {
        return;
    }
    for next in graph.get(node).into_iter().flat_map(BTreeMap::keys) {
        let start = trail.iter().position(|&earlier| earlier == next);
        trail.push(next);
        match start {
            Some(start) => {
                let steps = trail[start..].windows(2).map(|two| graph[two[0]][two[1]].as_str());
                found.push(steps.collect::<Vec<_>>().join(", and "));
            }
            None => search(graph, trail, done, found),
        }
        trail.pop();
    }
    done.insert(node);
}

#[cfg(test)]
mod tests {
    fn cycles(files: &[(&str, &str)]) -> Vec<String> {
        super::cycles(
            &|path| files.iter().find(|file| file.0 == path).map(|file| file.1.into()),
            &["a::Tree"],
        )
        .unwrap()
    }

    #[test]
    fn two_files_that_import_each_other_are_a_cycle_however_it_is_spelt() {
        for back in [
            "use crate::a::A;",
            "use super::{a::{self}};",
            "fn f(_: crate::A) {}",
            "use crate::a::*;",
        ] {
            let root = ("lib.rs", "mod a; mod b; pub use a::A;");
            assert_eq!(
                cycles(&[root, ("a.rs", "use crate::b::B;"), ("b.rs", back)]).len(),
                1,
                "{back}"
            );
        }
    }

    #[test]
    fn two_folders_can_be_a_cycle_although_their_files_are_not() {
        let found = cycles(&[
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "mod high; mod low; pub use low::Low as L;"),
            ("a/high.rs", "use crate::b::B;"),
            ("a/low.rs", ""),
            ("b.rs", "use crate::a::L;"),
        ]);
        assert_eq!(found, ["a/high.rs imports b::B, and b.rs imports a::L"]);
    }

    #[test]
    fn a_recursive_item_is_exempt_only_within_its_own_module() {
        let tree = ("a/mod.rs", "mod leaf; use leaf::Leaf; use crate::b::B;");
        let count = |leaf, b| {
            cycles(&[("lib.rs", "mod a; mod b;"), tree, ("a/leaf.rs", leaf), ("b.rs", b)]).len()
        };
        assert_eq!(count("use super::Tree;", ""), 0);
        assert_eq!(count("use super::Other;", ""), 1);
        assert_eq!(count("", "use crate::a::Tree;"), 1);
    }

    #[test]
    fn a_module_and_its_child_are_a_cycle_unless_it_only_re_exports_or_tests() {
        let count = |parent| {
            cycles(&[("lib.rs", "mod a;"), ("a/mod.rs", parent), ("a/b.rs", "use super::A;")]).len()
        };
        assert_eq!(count("mod b; use b::B;"), 1);
        assert_eq!(count("mod b; fn f() { b::g() }"), 1);
        assert_eq!(count("mod b; pub use b::B;"), 0);
        assert_eq!(count("mod b; #[cfg(test)] mod tests { use super::b::B; }"), 0);
    }
}
