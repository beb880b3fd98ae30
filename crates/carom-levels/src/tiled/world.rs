//! A `.world` file: maps at their places.

use carom::Vec2;
use regex_lite::Regex;

use super::{Reader, is_map};
use crate::error::{Error, Result, Within};
use crate::files::{join, split_name};
use crate::options::Options;
use crate::raw::RawLevel;
use crate::report::WarningKind;
use crate::solidity::EXCEPT;
use crate::tree::Value;

impl Reader<'_, '_> {
    pub(super) fn world(&mut self, root: &Value, path: &str, options: &Options) -> Result<()> {
        let mut maps = Vec::new();
        for (index, map) in root.list("maps")?.iter().enumerate() {
            let place = || format!("maps[{index}]");
            if map.text("fileName").is_empty() {
                return Err(map.get("fileName").refuse("fileName", "a path")).within(place);
            }
            let origin = map.vector_or("x", "y", Vec2::ZERO).within(place)?;
            maps.push((map.text("fileName").to_owned(), origin));
        }
        let mut is_unlisted = false;
        if !root.list("patterns")?.is_empty() {
            // With no folder to list, the maps that the caller names are the only ones known.
            let listed = options.files.clone().or_else(|| self.files.beside(path));
            is_unlisted = listed.is_none();
            let names = listed.unwrap_or_else(|| {
                let message = "without `files`, patterns match only the maps that `level` names";
                self.raw.warn(WarningKind::Unsupported, message.to_owned(), None);
                options.levels.clone()
            });
            for (index, pattern) in root.list("patterns")?.iter().enumerate() {
                maps.extend(matches(pattern, &names).within(|| format!("patterns[{index}]"))?);
            }
        }
        if maps.is_empty() {
            let advice = if is_unlisted { "; name those beside it in `files`" } else { "" };
            return Err(Error::invalid(format_args!(
                "the world lists no map, and its patterns match no file{advice}"
            )));
        }
        self.raw.level_names = maps.iter().map(|map| split_name(&map.0).0.to_owned()).collect();

        let is_named = |file: &str, name: &String| file == name || split_name(file).0 == name;
        for name in &options.levels {
            if !maps.iter().any(|map| is_named(&map.0, name)) {
                return Err(Error::unknown_name("map", name, &self.raw.level_names));
            }
        }
        let is_wanted = |file: &str| {
            options.levels.is_empty() || options.levels.iter().any(|name| is_named(file, name))
        };
        let (wanted, others): (Vec<_>, Vec<_>) = maps.iter().partition(|map| is_wanted(&map.0));
        wanted.iter().try_for_each(|(file, origin)| self.listed_map(&join(path, file), *origin))?;

        // A game gives the same options for each of its rooms, and not every room has every layer.
        let mut known = self.raw.catalog();
        let mut others = others.into_iter();
        while options.names().any(|name| !known.contains(name.trim_start_matches(EXCEPT)))
            && let Some((file, _)) = others.next()
        {
            let loaded = std::mem::replace(self.raw, RawLevel::new());
            let is_sound = self.listed_map(&join(path, file), Vec2::ZERO).is_ok();
            let other = std::mem::replace(self.raw, loaded);
            known.extend(if is_sound { other.catalog() } else { Default::default() });
        }
        self.raw.defined = known;
        Ok(())
    }

    fn listed_map(&mut self, path: &str, origin: Vec2) -> Result<()> {
        let map = self.files.tree(path)?;
        if !is_map(&map) {
            return Err(Error::invalid(format_args!("{path} is not a map")));
        }
        self.map(&map, path, origin).within(|| path)
    }
}

/// The files whose whole names give a place by this pattern.
fn matches(pattern: &Value, names: &[String]) -> Result<Vec<(String, Vec2)>> {
    let regex = Regex::new(&format!("^(?:{})$", pattern.text("regexp")))
        .map_err(|cause| Error::invalid(format_args!("regexp cannot be read: {cause}")))?;
    if regex.captures_len() != 3 {
        return Err(Error::invalid("regexp must capture two numbers"));
    }
    let step = pattern.vector_or("multiplierX", "multiplierY", Vec2::new(1.0, 1.0))?;
    let offset = pattern.vector_or("offsetX", "offsetY", Vec2::ZERO)?;
    let placed = |name: &String| {
        // A pattern may leave out the extension. macOS keeps a file's attributes in `._` and its name.
        let (stem, extension) = split_name(name);
        let by_stem =
            || regex.captures(stem).filter(|_| matches!(&*extension, "tmx" | "tmj" | "json"));
        let captures = regex.captures(name).or_else(by_stem).filter(|_| !name.starts_with("._"))?;
        let index = |group| captures.get(group)?.as_str().parse::<f64>().ok();
        Some((name.clone(), offset + Vec2::new(index(1)? * step.x, index(2)? * step.y)))
    };
    Ok(names.iter().filter_map(placed).collect())
}
