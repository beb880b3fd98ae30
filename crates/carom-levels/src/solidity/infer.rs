//! Deciding what is solid when the caller does not say: each layer's evidence, and then what
//! depends on the whole level, such as whether ground is walked on or over.

use std::collections::{BTreeSet, HashMap};

use carom::Vec2;

use super::evidence::{Dependence, LayerEvidence};
use super::part::{Part, Solidity, SolidityChoice};
use super::words::{self, NameCategory};
use crate::raw::{Layer, LayerKind, RawLevel};

/// Ground that covers more of its level than this is a floor seen from above.
const MOST_GROUND: f64 = 0.8;
/// The same, where something else is called a wall.
const MOST_GROUND_AMONG_WALLS: f64 = 0.35;
/// Of each layer of objects, this many are tested for standing inside the ground.
const SAMPLED_OBJECTS: usize = 16;

/// What the layers of one name cover. They are judged together, so that a world's levels agree.
#[derive(Default)]
struct LayerCoverage {
    cells: f64,
    level: f64,
    objects_inside: usize,
    objects: usize,
}

/// A choice for each part of each layer.
pub fn choose(raw: &RawLevel, parts: &[Vec<Part<'_>>]) -> Vec<Vec<SolidityChoice>> {
    let ranked = raw.layers.iter().zip(parts).map(|(layer, parts)| {
        let evidence = LayerEvidence::new(layer, parts);
        parts.iter().map(|part| evidence.choose(part)).collect::<Vec<_>>()
    });
    let ranked: Vec<_> = ranked.collect();
    let has = |category| ranked.iter().flatten().any(|it| it.1 == Dependence::Walls(category));
    let (has_collision, has_named_walls) =
        (has(NameCategory::Collision), has(NameCategory::Wall) || has(NameCategory::Obstacle));
    let coverage = coverage(raw, parts, &ranked);
    let is_sea = |(name, it): (&&str, &LayerCoverage)| {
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
        ranked.iter().any(|(_, dependence)| match dependence {
            Dependence::Ground => objection(layer).is_none(),
            dependence => matches!(dependence, Dependence::Walls(_)),
        })
    });
    let settle = |layer: &Layer, (choice, dependence): (SolidityChoice, Dependence)| match (
        dependence,
        objection(layer),
    ) {
        (Dependence::LastResort, _) if has_walls => {
            let reason = "the level has its walls elsewhere";
            let is_picture =
                layer.role == LayerKind::Art || has_collision && layer.role == LayerKind::Tiles;
            SolidityChoice::sure(Solidity::Free, reason).guessed_if(!is_picture)
        }
        (Dependence::Ground | Dependence::LastResort, Some((reason, sure)))
            if layer.grid.is_some() =>
        {
            SolidityChoice::sure(Solidity::Free, reason).guessed_if(!sure || !has_walls)
        }
        (Dependence::Water, _) if has_collision && layer.role == LayerKind::Tiles => {
            SolidityChoice { guessed: false, ..choice }
        }
        // Beside a collision layer, tiles called walls are often only the picture of them.
        (Dependence::Walls(NameCategory::Wall), _) => {
            choice.guessed_if(has_collision && layer.role == LayerKind::Tiles)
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
    ranked: &[Vec<(SolidityChoice, Dependence)>],
) -> HashMap<&'a str, LayerCoverage> {
    let mut objects = vec![Vec::new(); raw.areas.len()];
    for (layer, parts) in raw.layers.iter().zip(parts).filter(|it| it.0.role == LayerKind::Objects)
    {
        objects[layer.area]
            .extend(parts.iter().filter_map(character_position).take(SAMPLED_OBJECTS));
    }
    let mut coverage = HashMap::<&str, LayerCoverage>::new();
    for ((layer, parts), ranked) in raw.layers.iter().zip(parts).zip(ranked) {
        let Some(grid) = &layer.grid else { continue };
        let is_candidate = |(choice, dependence): &(SolidityChoice, Dependence)| match dependence {
            Dependence::LastResort => layer.role != LayerKind::Values,
            _ => *dependence == Dependence::Ground || matches!(choice.solidity, Solidity::Passable),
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
        .find(|it| it.category == NameCategory::Actor)?;
    Some(part.item.place.position + part.pieces.first()?.shape.bounds().center() + Vec2::UP)
}
