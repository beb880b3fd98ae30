//! The names by which options point at layers and their parts.

use crate::draft::{Draft, Label, Layer};
use crate::error::{Error, Result, Within};
use crate::options::Options;

/// A layer's own name, those of its groups, and the path to each.
pub struct Address(Vec<String>);

impl Address {
    pub fn of(layer: &Layer) -> Self {
        let names: Vec<&str> = layer.labels.iter().rev().map(|label| &*label.name).collect();
        let both = |depth: usize| [names[..=depth].join("/"), names[depth].to_owned()];
        let mut all: Vec<String> = (0..names.len()).rev().flat_map(both).collect();
        all.dedup();
        Self(all)
    }

    /// How closely `name` points at a thing with these labels in this layer, if at all. Less is closer.
    fn closeness(&self, name: &str, labels: &[&Label], bare_parts: bool) -> Option<usize> {
        let parts = || labels.iter().flat_map(|label| label.names());
        // A tag or a name singles out less than a class does, and comes later among the names.
        let part =
            |part: &str| parts().position(|known| known == part).map(|at| parts().count() - at);
        let within = |layer: &String| part(name.strip_prefix(layer)?.strip_prefix('/')?);
        let as_part = self.0.iter().find_map(within).or_else(|| part(name).filter(|_| bare_parts));
        as_part.or_else(|| Some(usize::MAX / 2 + self.0.iter().position(|layer| layer == name)?))
    }

    /// The first of `names` that points at such a thing.
    pub fn find<'a>(&self, names: &'a [String], labels: &[&Label]) -> Option<&'a String> {
        names.iter().find(|name| self.closeness(name, labels, false).is_some())
    }

    /// The entry of `table` that points at such a thing most closely, and of equals the last.
    pub fn look_up<'a, T>(
        &self,
        table: &'a [(String, T)],
        labels: &[&Label],
        bare_parts: bool,
    ) -> Option<&'a T> {
        let entries = table.iter().rev();
        let fitting = entries
            .filter_map(|(name, value)| Some((self.closeness(name, labels, bare_parts)?, value)));
        fitting.min_by_key(|entry| entry.0).map(|entry| entry.1)
    }
}

/// Refuses a name in the options that is not in the file.
pub fn check(draft: &Draft, options: &Options) -> Result<()> {
    if options.names().next().is_none() {
        return Ok(());
    }
    let listed = draft.names();
    // A layer may also go by its path or by a group, which would make the list tedious.
    let by_longer_name = |name: &str| {
        draft.layers.iter().any(|layer| {
            let rests = Address::of(layer).0.into_iter().filter_map(|it| name.strip_prefix(&it));
            rests.map(|rest| format!("{}{rest}", layer.name())).any(|short| listed.contains(&short))
        })
    };
    let require = |option: &str, name: &String, bare_parts: bool| {
        let as_part = || listed.iter().any(|known| known.ends_with(&format!("/{name}")));
        if listed.contains(name) || (bare_parts && as_part()) || by_longer_name(name) {
            return Ok(());
        }
        Err(Error::unknown_name("layer or part", name, &listed)).within(|| option)
    };
    options.solid.iter().flatten().try_for_each(|name| require("solid", name, false))?;
    options.layers.iter().try_for_each(|(name, _)| require("layers", name, false))?;
    options.shapes.iter().try_for_each(|(name, _)| require("shapes", name, true))
}
