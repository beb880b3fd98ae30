//! The names by which options point at layers and their parts.

use crate::catalog::IdRange;
use crate::error::{Error, Result, Within};
use crate::options::Options;
use crate::raw::{EditorId, Label, Layer, RawLevel};

/// In `solid`, this before a name takes that layer or part out again.
pub const EXCEPT: char = '!';

/// What a name is matched against: an object, a kind of cell, or one of a tile's shapes.
#[derive(Clone, Copy, Default)]
pub struct NameTarget<'a> {
    pub labels: &'a [&'a Label],
    pub id: Option<&'a EditorId>,
}

/// How specifically a name points at something. Less is more specific.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Specificity {
    Ids((u32, bool)),
    Part(usize),
    Flag,
    Layer(usize),
}

/// A layer's path and its own name, and then the same for each group that holds it.
pub struct LayerPath(Vec<String>);

impl LayerPath {
    pub fn of(layer: &Layer) -> Self {
        let names: Vec<&str> = layer.labels.iter().rev().map(|label| &*label.name).collect();
        let both = |depth: usize| [names[..=depth].join("/"), names[depth].to_owned()];
        let mut all: Vec<String> = (0..names.len()).rev().flat_map(both).collect();
        all.dedup();
        Self(all)
    }

    /// Every name that selects the whole layer, its full path first.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    fn specificity(
        &self,
        name: &str,
        target: NameTarget<'_>,
        bare_parts: bool,
    ) -> Option<Specificity> {
        let names = || target.labels.iter().flat_map(|label| label.names());
        let flags = || target.labels.iter().flat_map(|label| label.flags());
        let part = |part: &str| {
            let by_id = target.id.zip(IdRange::parse(part));
            let by_id = by_id.filter(|(id, ids)| ids.meets(&id.tileset, id.number, id.number));
            // A name or a tag comes after the class, and is shared by fewer things.
            let by_name = || names().position(|known| known == part).map(|at| names().count() - at);
            by_id
                .map(|it| Specificity::Ids(it.1.breadth()))
                .or_else(|| by_name().map(Specificity::Part))
                .or_else(|| flags().any(|it| it == part).then_some(Specificity::Flag))
        };
        let within = |layer: &String| part(name.strip_prefix(layer)?.strip_prefix('/')?);
        let as_part = self.0.iter().find_map(within).or_else(|| part(name).filter(|_| bare_parts));
        as_part.or_else(|| self.0.iter().position(|layer| layer == name).map(Specificity::Layer))
    }

    /// The entry of `solid` that is most specific about `target`, and whether it makes it solid.
    pub fn in_solid<'a>(
        &self,
        solid: &'a [String],
        target: NameTarget<'_>,
    ) -> Option<(&'a str, bool)> {
        let matches = solid.iter().filter_map(|name| {
            let included = self.specificity(name, target, false).map(|rank| (rank, true));
            let excepted =
                || Some((self.specificity(name.strip_prefix(EXCEPT)?, target, false)?, false));
            Some((included.or_else(excepted)?, name.as_str()))
        });
        matches.min().map(|((_, is_solid), name)| (name, is_solid))
    }

    /// The entry of `table` that is most specific about `target`, and of equals the last.
    pub fn look_up<'a, T>(
        &self,
        table: &'a [(String, T)],
        target: NameTarget<'_>,
        bare_parts: bool,
    ) -> Option<&'a T> {
        let ranked = |(name, value): &'a (String, T)| {
            Some((self.specificity(name, target, bare_parts)?, value))
        };
        table.iter().rev().filter_map(ranked).min_by(|a, b| a.0.cmp(&b.0)).map(|entry| entry.1)
    }
}

/// Refuses a name in the options that is not in the file.
pub fn check(raw: &RawLevel, options: &Options) -> Result<()> {
    if options.names().next().is_none() {
        return Ok(());
    }
    let catalog = raw.catalog();
    // A layer may also go by its path or by a group, which the catalog leaves out.
    let by_longer_name = |name: &str| {
        raw.layers.iter().any(|layer| {
            let mut rests =
                LayerPath::of(layer).0.into_iter().filter_map(|it| name.strip_prefix(&it));
            rests.any(|rest| catalog.contains(&format!("{}{rest}", layer.name())))
        })
    };
    let is_known = |name: &str| catalog.contains(name) || by_longer_name(name);
    let is_part = |name: &str| {
        catalog.names.iter().any(|known| known.ends_with(&format!("/{name}")))
            || raw.layers.iter().any(|layer| catalog.contains(&format!("{}/{name}", layer.name())))
    };
    let require = |option: &str, name: &String, also: bool| {
        if also || is_known(name) {
            return Ok(());
        }
        Err(Error::unknown_name("layer or part", name, &catalog.listed())).within(|| option)
    };
    for name in options.solid.iter().flatten() {
        require("solid", name, name.strip_prefix(EXCEPT).is_some_and(is_known))?;
    }
    options.layers.iter().try_for_each(|(name, _)| require("layers", name, false))?;
    options.shapes.iter().try_for_each(|(name, _)| require("shapes", name, is_part(name)))
}
