//! LDtk's projects and level files, from version 0.7.

mod definitions;
mod level;

use carom::Vec2;
use definitions::Definitions;

use crate::error::{Error, Result, Within};
use crate::files::{Files, join};
use crate::options::Options;
use crate::raw::RawLevel;
use crate::report::WarningKind;
use crate::tree::Value;

/// A level, as its project lists it.
struct ListedLevel<'a> {
    level: &'a Value,
    world: &'a Value,
    in_first_world: bool,
    origin: Vec2,
    depth: i32,
}

pub fn is_project(root: &Value) -> bool {
    (root.has("levels") || root.has("worlds")) && (root.has("defs") || root.has("jsonVersion"))
}

pub fn is_level(root: &Value) -> bool {
    root.has("layerInstances")
}

/// Reads the project or the lone level `root`, which is the file at `path`.
pub fn read(
    root: &Value,
    path: &str,
    options: &Options,
    files: &mut Files<'_>,
    raw: &mut RawLevel,
) -> Result<()> {
    let definitions = Definitions::parse(root, raw).within(|| "defs")?;
    if !is_project(root) {
        let message = "a level file has no names for its IntGrid values: load its .ldtk project";
        raw.warn(WarningKind::Assumed, message.to_owned(), None);
        let origin = root.vector_or("worldX", "worldY", Vec2::ZERO)?;
        // A linear layout stores no places.
        let origin = if origin == Vec2::new(-1.0, -1.0) { Vec2::ZERO } else { origin };
        return level::read(root, origin, &definitions, options, raw);
    }
    let listed = list(root)?;
    raw.level_names = listed.iter().map(|entry| entry.level.name("identifier")).collect();
    for entry in choose(&listed, options, raw)? {
        let place = || describe(entry.level);
        let external = entry.level.text("externalRelPath");
        if is_level(entry.level) || external.is_empty() {
            level::read(entry.level, entry.origin, &definitions, options, raw).within(place)?;
        } else {
            let path = join(path, external);
            let level = files.tree(&path).within(place)?;
            level::read(&level, entry.origin, &definitions, options, raw).within(|| &path)?;
        }
    }
    Ok(())
}

fn describe(level: &Value) -> String {
    format!("level {:?}", level.name("identifier"))
}

/// Every level of every world, at its place.
fn list(root: &Value) -> Result<Vec<ListedLevel<'_>>> {
    let worlds = root.list("worlds")?;
    let several = root.list("levels")?.is_empty() && !worlds.is_empty();
    let mut listed = Vec::new();
    for (index, world) in
        if several { worlds } else { std::slice::from_ref(root) }.iter().enumerate()
    {
        let mut end = Vec2::ZERO;
        for level in world.list("levels")? {
            let mut place = || {
                let origin = end;
                match world.text("worldLayout") {
                    "LinearHorizontal" => end.x += level.number("pxWid")?,
                    "LinearVertical" => end.y += level.number("pxHei")?,
                    _ => {
                        let origin = level.vector_or("worldX", "worldY", Vec2::ZERO)?;
                        return Ok((origin, level.whole_or("worldDepth", 0)?));
                    }
                }
                Ok::<_, Error>((origin, level.whole_or("worldDepth", 0)?))
            };
            let (origin, depth) = place().within(|| describe(level))?;
            listed.push(ListedLevel { level, world, in_first_world: index == 0, origin, depth });
        }
    }
    Ok(listed)
}

impl ListedLevel<'_> {
    fn is_named(&self, name: &str) -> bool {
        let within_world = name
            .strip_prefix(self.world.text("identifier"))
            .and_then(|rest| rest.strip_prefix('/'));
        is_named(self.level, within_world.unwrap_or(name))
    }
}

fn is_named(node: &Value, name: &str) -> bool {
    !name.is_empty() && (node.text("identifier") == name || node.text("iid") == name)
}

/// The levels that the options ask for.
fn choose<'a>(
    listed: &'a [ListedLevel<'a>],
    options: &Options,
    raw: &mut RawLevel,
) -> Result<Vec<&'a ListedLevel<'a>>> {
    let mut chosen = vec![false; listed.len()];
    if options.levels.is_empty() {
        choose_depth(listed, |entry| entry.in_first_world, options, &mut chosen, raw)?;
        if options.depth.is_none() {
            warn_of_levels_left_out(listed, &chosen, raw);
        }
    }
    for name in &options.levels {
        if let Some(index) = listed.iter().position(|entry| entry.is_named(name)) {
            chosen[index] = true;
        } else if listed.iter().any(|entry| is_named(entry.world, name)) {
            choose_depth(listed, |entry| is_named(entry.world, name), options, &mut chosen, raw)?;
        } else {
            let mut worlds: Vec<String> =
                listed.iter().map(|it| it.world.name("identifier")).collect();
            worlds.dedup();
            worlds.retain(|world| !world.is_empty());
            let known = worlds.iter().chain(&raw.level_names);
            return Err(Error::unknown_name("level or world", name, known));
        }
    }
    Ok(listed.iter().zip(chosen).filter_map(|(entry, chosen)| chosen.then_some(entry)).collect())
}

fn warn_of_levels_left_out(listed: &[ListedLevel<'_>], chosen: &[bool], raw: &mut RawLevel) {
    let mut left_out = listed.iter().zip(chosen).filter(|it| !it.1).map(|it| it.0);
    let Some(first) = left_out.next() else { return };
    let (place, option) = match first.in_first_world {
        true => (format!("at depth {}", first.depth), "`depth` or `level`"),
        false => (format!("in the world {:?}", first.world.name("identifier")), "`level`"),
    };
    let others = Some(left_out.count()).filter(|count| *count > 0);
    let others = others.map(|count| format!(", with {count} more")).unwrap_or_default();
    let message = format!(
        "{} {place} is left out{others}; {option} says what to load",
        describe(first.level)
    );
    raw.warn(WarningKind::Assumed, message, None);
}

/// Marks the levels at one depth of a world.
fn choose_depth(
    listed: &[ListedLevel<'_>],
    in_world: impl Fn(&ListedLevel<'_>) -> bool,
    options: &Options,
    chosen: &mut [bool],
    raw: &mut RawLevel,
) -> Result<()> {
    let mut depths: Vec<i32> = listed.iter().filter(|it| in_world(it)).map(|it| it.depth).collect();
    depths.sort_by_key(|depth| (depth.unsigned_abs(), *depth));
    depths.dedup();
    let nearest = *depths.first().ok_or_else(|| Error::invalid("the world has no levels"))?;
    let depth = options.depth.unwrap_or(nearest);
    if !depths.contains(&depth) {
        let known: Vec<String> = depths.iter().map(i32::to_string).collect();
        return Err(Error::unknown_name("depth", &depth.to_string(), &known));
    }
    if options.depth.is_none() && depth != 0 {
        let message = format!("the world has no level at depth 0, so depth {depth} is loaded");
        raw.warn(WarningKind::Assumed, message, None);
    }
    for (entry, chosen) in listed.iter().zip(chosen) {
        *chosen |= in_world(entry) && entry.depth == depth;
    }
    Ok(())
}
