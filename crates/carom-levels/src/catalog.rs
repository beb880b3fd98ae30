//! Every layer and part of a file that options may name.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A part given by ids: `7`, `24-47`, or with the tileset `terrain:7`.
pub struct IdRange<'a> {
    tileset: Option<&'a str>,
    ids: RangeInclusive<u32>,
}

impl<'a> IdRange<'a> {
    pub fn parse(part: &'a str) -> Option<Self> {
        let (tileset, ids) = part.rsplit_once(':').map_or((None, part), |it| (Some(it.0), it.1));
        let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
        let ids = first.parse().ok()?..=last.parse().ok()?;
        (!ids.is_empty()).then_some(Self { tileset, ids })
    }

    /// Whether it has any of these ids of `tileset`.
    pub fn meets(&self, tileset: &str, first: u32, last: u32) -> bool {
        self.tileset.is_none_or(|name| name == tileset)
            && first <= *self.ids.end()
            && last >= *self.ids.start()
    }

    /// Orders ranges from the most specific.
    pub fn breadth(&self) -> (u32, bool) {
        (self.ids.end() - self.ids.start(), self.tileset.is_none())
    }
}

#[derive(Clone, Default)]
pub struct Catalog {
    /// Layers, groups, and parts as `Layer/part`.
    pub names: BTreeSet<String>,
    /// A layer, a tileset that it may use, and the first and last of a run of ids.
    pub ids: BTreeSet<(String, String, u32, u32)>,
}

impl Catalog {
    /// Adds a tileset of `count` tiles, or of an unknown number.
    pub fn add_tileset(&mut self, layer: &str, tileset: &str, count: Option<u32>) {
        let last = count.filter(|count| *count > 0).map_or(u32::MAX, |count| count - 1);
        self.ids.insert((layer.to_owned(), tileset.to_owned(), 0, last));
    }

    pub fn extend(&mut self, other: Self) {
        self.names.extend(other.names);
        self.ids.extend(other.ids);
    }

    pub fn contains(&self, name: &str) -> bool {
        let by_id = |(layer, tileset, first, last): &(String, String, u32, u32)| {
            let part = name.strip_prefix(layer).and_then(|rest| rest.strip_prefix('/'));
            part.and_then(IdRange::parse).is_some_and(|ids| ids.meets(tileset, *first, *last))
        };
        self.names.contains(name) || self.ids.iter().any(by_id)
    }

    /// The names, and the ids of each tileset, for an error to list.
    pub fn listed(&self) -> BTreeSet<String> {
        let tilesets =
            self.ids.iter().filter(|it| !it.1.is_empty() && it.2 < it.3 && it.3 != u32::MAX);
        let ids = tilesets.map(|(layer, tileset, a, b)| format!("{layer}/{tileset}:{a}-{b}"));
        self.names.iter().cloned().chain(ids).collect()
    }
}
