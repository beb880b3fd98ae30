//! A level's solids, in the forms that the commands ask about.

use carom::{Body, Shape, Tile, TileMap, World};
use carom_levels::{Level, Object};

use crate::Result;

pub fn of(level: &Level) -> impl Iterator<Item = &Object> {
    level.objects().iter().filter(|object| object.is_solid())
}

/// What a person would call an object.
pub fn describe(object: &Object) -> String {
    let name = [object.name(), object.class()].into_iter().find(|name| !name.is_empty());
    match name {
        Some(name) if name == object.layer() => format!("layer {name:?}"),
        Some(name) => format!("{name:?} on layer {:?}", object.layer()),
        None => format!("object {} on layer {:?}", object.id(), object.layer()),
    }
}

/// A world of the solids that nothing may be inside: all but the one-way ones.
pub fn walls(level: &Level) -> Result<World<&Object>> {
    let mut world = World::new();
    for object in of(level).filter(|object| object.one_way().is_none()) {
        let shape = match object.shape() {
            Shape::TileMap(map) => without_one_way(map)?.into(),
            shape => shape.clone(),
        };
        world.add_solid(
            Body::new(shape).position(object.position()).angle(object.angle()),
            object,
        )?;
    }
    Ok(world)
}

fn without_one_way(map: &TileMap) -> Result<TileMap> {
    let mut kept = map.clone();
    for (cell, tile) in map.cells().filter(|(_, tile)| !tile.is_full()) {
        let shapes = || tile.shapes(map.cell_size());
        if shapes().any(|(_, facing)| facing.is_some()) {
            let two_way = shapes().filter_map(|(shape, facing)| facing.is_none().then_some(shape));
            kept.set(cell, Some(&Tile::new(two_way)?))?;
        }
    }
    Ok(kept)
}
