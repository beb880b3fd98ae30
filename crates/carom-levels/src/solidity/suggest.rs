//! The `solid` option that gives what the loader chose, and the warning that shows it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::names::{EXCEPT, LayerPath, NameTarget};
use super::part::{Part, SolidityChoice};
use super::properties::is_about_collision;
use super::words::{self, NameCategory};
use crate::property::Property;
use crate::raw::{EditorId, Layer, LayerKind, RawLevel};

/// A warning explains this many guesses, and `decisions` has them all.
const MOST_EXPLAINED: usize = 4;
/// With this many different tiles from a tileset made for collision, their ids have meanings.
const SEVERAL_TILES: usize = 3;

type Chosen<'a> = (&'a Part<'a>, &'a SolidityChoice);

/// The layers of one path, from all levels that were loaded.
pub struct LayerGroup<'a> {
    layer: &'a Layer,
    path: LayerPath,
    parts: Vec<Chosen<'a>>,
}

pub fn groups<'a>(
    raw: &'a RawLevel,
    parts: &'a [Vec<Part<'a>>],
    choices: &'a [Vec<SolidityChoice>],
) -> Vec<LayerGroup<'a>> {
    let (mut groups, mut indexes) = (Vec::new(), HashMap::new());
    for ((layer, parts), choices) in raw.layers.iter().zip(parts).zip(choices) {
        let path = LayerPath::of(layer);
        let index = *indexes.entry(path.names()[0].clone()).or_insert_with(|| {
            groups.push(LayerGroup { layer, path, parts: Vec::new() });
            groups.len() - 1
        });
        groups[index].parts.extend(parts.iter().zip(choices));
    }
    groups
}

/// The names that make the same parts solid.
pub fn solid(groups: &[LayerGroup<'_>]) -> Vec<String> {
    let mut uses = HashMap::<&String, usize>::new();
    groups
        .iter()
        .flat_map(|it| it.path.names())
        .for_each(|name| *uses.entry(name).or_default() += 1);
    let mut solid = Vec::new();
    for LayerGroup { layer, path, parts } in groups {
        let name = if uses[&layer.labels[0].name] == 1 { layer.name() } else { &path.names()[0] };
        let (solids, others): (Vec<Chosen<'_>>, Vec<_>) =
            parts.iter().partition(|it| it.1.is_solid());
        let (included, excepted) = (select(&solids, &others), select(&others, &solids));
        // Names outlast edits of the level, which ids may not.
        let cost = |it: &Selection| (it.incomplete, it.has_ids);
        let is_mostly_solid =
            layer.role == LayerKind::Objects && included.has_ids && others.len() < solids.len();
        if solids.is_empty() {
            continue;
        } else if others.is_empty()
            || cost(&excepted) < cost(&included)
            || (is_mostly_solid && !excepted.incomplete)
        {
            solid.push(name.to_owned());
            solid.extend(excepted.parts.iter().map(|part| format!("{EXCEPT}{name}/{part}")));
        } else {
            solid.extend(included.parts.iter().map(|part| format!("{name}/{part}")));
        }
    }
    // "Ground" also selects "Background/Ground".
    let is_shared = |group: &&LayerGroup<'_>| group.path.names().iter().any(|name| uses[name] > 1);
    let unwanted = groups.iter().filter(is_shared).filter(|group| {
        !group.parts.iter().any(|it| it.1.is_solid())
            && group.path.in_solid(&solid, NameTarget::default()).is_some()
    });
    let unwanted: Vec<_> =
        unwanted.map(|group| format!("{EXCEPT}{}", group.path.names()[0])).collect();
    [solid, unwanted].concat()
}

#[derive(Default)]
struct Selection {
    parts: Vec<String>,
    has_ids: bool,
    /// Some of what was wanted has neither a name nor an id of its own, as in old maps.
    incomplete: bool,
}

/// Names of parts that select all of `wanted` and none of `others`.
fn select(wanted: &[Chosen<'_>], others: &[Chosen<'_>]) -> Selection {
    let taken: HashSet<&String> = others.iter().flat_map(|it| it.0.selectors()).collect();
    let taken_ids: HashSet<&EditorId> =
        others.iter().filter_map(|it| it.0.item.id.as_ref()).collect();
    let taken_numbers: BTreeSet<u32> = taken_ids.iter().map(|id| id.number).collect();
    let (mut selection, mut names) = (Selection::default(), BTreeSet::new());
    let mut ids = BTreeMap::<&str, BTreeSet<u32>>::new();
    for (part, _) in wanted {
        let id = part.item.id.as_ref().filter(|id| !taken_ids.contains(id));
        // One property such as `collides` stands for many classes.
        let flag = part
            .labels
            .iter()
            .flat_map(|it| it.flags())
            .filter(|it| is_about_collision(it, &Property::Bool(true)));
        match (flag.chain(part.selectors()).find(|name| !taken.contains(name)), id) {
            (Some(name), _) => drop(names.insert(name)),
            (None, Some(id)) => drop(ids.entry(&id.tileset).or_default().insert(id.number)),
            (None, None) => {
                selection.incomplete = true;
                names.extend(part.names().next());
            }
        }
    }
    selection.parts.extend(names.into_iter().cloned());
    selection.has_ids = !ids.is_empty();
    for (tileset, numbers) in ids {
        let needs_tileset = !tileset.is_empty() && !numbers.is_disjoint(&taken_numbers);
        let prefix = if needs_tileset { format!("{tileset}:") } else { String::new() };
        for run in Vec::from_iter(numbers).chunk_by(|a, b| a + 1 == *b) {
            selection.parts.push(match run {
                [first, .., last] => format!("{prefix}{first}-{last}"),
                _ => format!("{prefix}{}", run[0]),
            });
        }
    }
    selection
}

/// The level's one warning, if anything was guessed and something is solid.
pub fn warning(groups: &[LayerGroup<'_>], solid: &[String]) -> Option<String> {
    let mut doubts = Vec::new();
    doubts.extend(no_solid_tiles(groups));
    doubts.extend(
        groups.iter().flat_map(|group| [two_way_platforms(group), coded_tiles(group)]).flatten(),
    );
    let mut guesses = groups.iter().flat_map(|group| {
        let first = |solid| group.parts.iter().find(|it| it.1.guessed && it.1.is_solid() == solid);
        [true, false].into_iter().filter_map(first).map(|(part, choice)| {
            let is_whole = group.parts.iter().all(|it| it.1.reason == choice.reason);
            let (layer, is) = (group.layer.name(), if choice.is_solid() { "is" } else { "is not" });
            let what = match part.names().next() {
                _ if is_whole => format!("{layer:?}"),
                Some(name) => format!("{:?}", format!("{layer}/{name}")),
                None => format!("part of {layer:?}"),
            };
            format!("{what} {is} solid, since {}", choice.reason)
        })
    });
    doubts.extend(guesses.by_ref().take(MOST_EXPLAINED));
    doubts.extend(
        Some(guesses.count()).filter(|more| *more > 0).map(|more| format!("and {more} more")),
    );
    let names: Vec<String> =
        solid.iter().map(|name| serde_json::Value::from(&**name).to_string()).collect();
    let has_solids = groups.iter().flat_map(|it| &it.parts).any(|it| it.1.is_solid());
    (!doubts.is_empty() && has_solids).then(|| {
        let (doubts, names) = (doubts.join("; "), names.join(", "));
        format!(
            "what is solid was guessed: {doubts}. To keep or to correct this, write solid=[{names}]"
        )
    })
}

/// A few solid objects must not hide that the tiles, where most levels keep their walls, have none.
fn no_solid_tiles(groups: &[LayerGroup<'_>]) -> Option<String> {
    let settles_it = |group: &LayerGroup<'_>| {
        let mut solids = group.parts.iter().filter(|it| it.1.is_solid());
        let is_whole = group.parts.iter().all(|it| it.1.is_solid());
        solids.any(|it| group.layer.grid.is_some() || (is_whole && !it.1.guessed))
            || meaning_of(group).is_some_and(|it| it.is_solid() && it < NameCategory::Main)
                && group.layer.grid.is_none()
    };
    let tiles = groups.iter().filter(|it| it.layer.grid.is_some() && !it.parts.is_empty());
    let names: Vec<_> = tiles.take(8).map(|group| format!("{:?}", group.layer.name())).collect();
    (!names.is_empty() && !groups.iter().any(settles_it))
        .then(|| format!("no tile layer is solid (it has {})", names.join(", ")))
}

fn meaning_of(group: &LayerGroup<'_>) -> Option<NameCategory> {
    words::of_name(group.layer.name()).map(|it| it.category)
}

/// A class `Platform` among other colliders is how many games mark their one-way platforms.
fn two_way_platforms(group: &LayerGroup<'_>) -> Option<String> {
    let platform = |(part, _): &Chosen<'_>| {
        part.names().find(|name| matches!(&words::words(name)[..], [word] if words::is_among(word, "platform platforms"))).cloned()
    };
    let solids = || group.parts.iter().filter(|it| it.1.is_solid());
    let name =
        solids().filter(|it| it.0.one_way.is_none() && !it.0.overridden).find_map(platform)?;
    let name = format!("{}/{name}", group.layer.name());
    solids().any(|it| platform(it).is_none()).then(|| {
        format!(
            "{name:?} blocks from every side, but a platform among other colliders is often one-way: \
             for that, give it the property one_way, or write shapes={{{name:?}: \"-\"}}"
        )
    })
}

/// Some games tell slopes and one-way platforms only by their ids in a tileset made for collision.
fn coded_tiles(group: &LayerGroup<'_>) -> Option<String> {
    let is_for_collision = |id: &&EditorId| {
        words::of_name(&id.tileset).is_some_and(|it| it.category == NameCategory::Collision)
    };
    let whole = group.parts.iter().filter(|it| it.1.is_solid() && !it.0.item.shaped);
    let ids: HashSet<_> =
        whole.filter_map(|it| it.0.item.id.as_ref()).filter(is_for_collision).collect();
    let is_shaped = group.parts.iter().any(|it| it.0.overridden);
    (group.layer.role == LayerKind::Tiles && ids.len() >= SEVERAL_TILES && !is_shaped).then(|| {
        let (count, layer) = (ids.len(), group.layer.name());
        format!("the {count} different tiles of {layer:?} are all whole cells: `shapes` makes slopes and one-way platforms by id")
    })
}
