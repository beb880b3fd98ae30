//! Deciding what is solid when the caller does not say: each layer's evidence, and then what
//! depends on the whole level, such as whether ground is walked on or over.

use std::collections::{BTreeSet, HashMap};

use carom::Vec2;

use super::evidence::{LayerEvidence, Weight};
use super::part::{Choice, Part, Solidity};
use super::words::{self, Category};
use crate::raw::{Layer, RawLevel, Role};

/// Ground that covers more of its level than this is a floor seen from above.
const MOST_GROUND: f64 = 0.8;
/// The same, where something else is called a wall.
const MOST_GROUND_AMONG_WALLS: f64 = 0.35;
/// Of each layer of objects, this many are tested for standing inside the ground.
const SAMPLED_OBJECTS: usize = 16;

/// What the layers of one name cover. They are judged together, so that a world's levels agree.
#[derive(Default)]
struct Coverage {
    cells: f64,
    level: f64,
    objects_inside: usize,
    objects: usize,
}

/// A choice for each part of each layer.
pub fn choose(raw: &RawLevel, parts: &[Vec<Part<'_>>]) -> Vec<Vec<Choice>> {
    let ranked = raw.layers.iter().zip(parts).map(|(layer, parts)| {
        let evidence = LayerEvidence::new(layer, parts);
        parts.iter().map(|part| evidence.choose(part)).collect::<Vec<_>>()
    });
    let ranked: Vec<_> = ranked.collect();
    let has = |category| ranked.iter().flatten().any(|it| it.1 == Weight::Walls(category));
    let (has_collision, has_named_walls) =
        (has(Category::Collision), has(Category::Wall) || has(Category::Obstacle));
    let coverage = coverage(raw, parts, &ranked);
    let is_sea = |(name, it): (&&str, &Coverage)| {
        words::words(name) == ["water"] && it.cells > MOST_GROUND * it.level
    };
    let is_island = coverage.iter().any(is_sea);
    let most = if has_named_walls { MOST_GROUND_AMONG_WALLS } else { MOST_GROUND };
    // Why a layer is no wall, and whether that is beyond doubt.
    let objection = |layer: &Layer| match coverage.get(layer.name()) {
        _ if has_collision => Some(("the level has its collision elsewhere", true)),
        Some(it) if it.cells > most * it.level => {
            Some(("it covers so much that it is a floor", it.cells > MOST_GROUND * it.level))
        }
        Some(it) if 2 * it.objects_inside > it.objects => {
            Some(("objects stand inside it, so it is a floor", false))
        }
        Some(_) if is_island => Some(("it lies over water, so it is a floor", false)),
        _ => None,
    };
    let has_walls = raw.layers.iter().zip(&ranked).any(|(layer, ranked)| {
        ranked.iter().any(|(_, weight)| match weight {
            Weight::Ground => objection(layer).is_none(),
            weight => matches!(weight, Weight::Walls(_)),
        })
    });
    let settle =
        |layer: &Layer, (choice, weight): (Choice, Weight)| match (weight, objection(layer)) {
            (Weight::LastResort, _) if has_walls => {
                let reason = "the level has its walls elsewhere";
                let is_picture =
                    layer.role == Role::Art || has_collision && layer.role == Role::Tiles;
                Choice::sure(Solidity::Free, reason).guessed_if(!is_picture)
            }
            (Weight::Ground | Weight::LastResort, Some((reason, sure))) if layer.grid.is_some() => {
                Choice::sure(Solidity::Free, reason).guessed_if(!sure || !has_walls)
            }
            (Weight::Water, _) if has_collision && layer.role == Role::Tiles => {
                Choice { guessed: false, ..choice }
            }
            // Beside a collision layer, tiles called walls are often only the picture of them.
            (Weight::Walls(Category::Wall), _) => {
                choice.guessed_if(has_collision && layer.role == Role::Tiles)
            }
            _ => choice,
        };
    let layers = raw.layers.iter().zip(ranked);
    layers.map(|(layer, ranked)| ranked.into_iter().map(|it| settle(layer, it)).collect()).collect()
}

/// How much of their levels the cells cover that may be a floor, or water.
fn coverage<'a>(
    raw: &'a RawLevel,
    parts: &[Vec<Part<'_>>],
    ranked: &[Vec<(Choice, Weight)>],
) -> HashMap<&'a str, Coverage> {
    let mut objects = vec![Vec::new(); raw.areas.len()];
    for (layer, parts) in raw.layers.iter().zip(parts).filter(|it| it.0.role == Role::Objects) {
        objects[layer.area]
            .extend(parts.iter().filter_map(character_position).take(SAMPLED_OBJECTS));
    }
    let mut coverage = HashMap::<&str, Coverage>::new();
    for ((layer, parts), ranked) in raw.layers.iter().zip(parts).zip(ranked) {
        let Some(grid) = &layer.grid else { continue };
        let is_candidate = |(choice, weight): &(Choice, Weight)| match weight {
            Weight::LastResort => layer.role != Role::Values,
            _ => *weight == Weight::Ground || matches!(choice.solidity, Solidity::Passable),
        };
        let candidates = parts.iter().zip(ranked).filter(|it| is_candidate(it.1));
        let candidates: BTreeSet<usize> =
            candidates.filter(|it| !it.0.item.shaped).map(|it| it.0.index).collect();
        let cells: u64 = candidates.iter().map(|index| layer.items[*index].count).sum();
        let is_inside =
            |point: &&Vec2| grid.item_at(**point).is_some_and(|it| candidates.contains(&it));
        let size = raw.areas[layer.area].bounds.size();
        let sum = coverage.entry(layer.name()).or_default();
        sum.cells += cells as f64 * grid.cell_area;
        sum.level += size.x * size.y;
        if cells > 0 {
            let objects =
                &objects[layer.area][..objects[layer.area].len().min(4 * SAMPLED_OBJECTS)];
            sum.objects += objects.len();
            sum.objects_inside += objects.iter().filter(is_inside).count();
        }
    }
    coverage
}

/// A point within a character or a spawn, above its feet.
fn character_position(part: &Part<'_>) -> Option<Vec2> {
    part.names()
        .filter_map(|name| words::of_name(name))
        .find(|it| it.category == Category::Actor)?;
    Some(part.item.place.position + part.pieces.first()?.shape.bounds().center() + Vec2::UP)
}
