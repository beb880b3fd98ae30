//! From the classified parts of a file to a level's objects.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use carom::{Cell, Rect, Shape, Tile, TileMap, Vec2};

use crate::error::{Result, Within};
use crate::object::{Object, ObjectData};
use crate::property::Property;
use crate::raw::{Grid, Item, Label, Layer, LayerKind, Placement, RawLevel};
use crate::report::{Decision, Outcome};
use crate::solidity::Classified;

/// A shape, and its facing if it is one-way.
type ShapeWithFacing = (Shape, Option<Vec2>);

pub fn objects(raw: &RawLevel, classified: &[Vec<Classified<'_>>]) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    for (layer, classified) in raw.layers.iter().zip(classified) {
        let level = &raw.areas[layer.area].name;
        let kept: Vec<&Classified<'_>> =
            classified.iter().filter(|it| it.outcome != Outcome::Ignored).collect();
        let made = match &layer.grid {
            Some(grid) => from_cells(layer, grid, &kept, level),
            None => from_items(&kept, level),
        };
        objects.extend(made.within(|| format!("layer {:?}", layer.name()))?);
    }
    Ok(objects)
}

/// One decision for each layer or part that has one outcome, over all levels, in the file's order.
pub fn decisions(raw: &RawLevel, classified: &[Vec<Classified<'_>>]) -> Vec<Decision> {
    let mut decisions: Vec<Decision> = Vec::new();
    let mut indexes = HashMap::new();
    let mut add = |name: String, outcome, reason: &str, count| {
        let index =
            *indexes.entry((name.clone(), outcome, reason.to_owned())).or_insert_with(|| {
                decisions.push(Decision { name, outcome, reason: reason.to_owned(), count: 0 });
                decisions.len() - 1
            });
        decisions[index].count += count;
    };
    for (layer, classified) in raw.layers.iter().zip(classified) {
        if layer.role == LayerKind::Image {
            add(layer.name().to_owned(), Outcome::Ignored, "it is an image layer", 1);
        }
        let mut counted = BTreeSet::new();
        for Classified { part, outcome, reason, .. } in classified {
            let named = part.labels.iter().rev().find_map(|label| match layer.role {
                LayerKind::Values => Some(&label.name).filter(|name| !name.is_empty()),
                _ => label.names().next(),
            });
            let name =
                named.map_or(layer.name().to_owned(), |part| format!("{}/{part}", layer.name()));
            if counted.insert((part.index, *outcome)) {
                add(name, *outcome, reason, part.item.count);
            }
        }
    }
    decisions
}

impl Classified<'_> {
    pub fn is_solid(&self) -> bool {
        matches!(self.outcome, Outcome::Solid | Outcome::OneWay)
    }

    fn shapes_with_facing(&self) -> impl Iterator<Item = ShapeWithFacing> {
        let facing = self.part.one_way.filter(|_| self.is_solid());
        self.part.pieces.iter().map(move |piece| (piece.shape.clone(), facing))
    }

    /// Its item's label, with what the label of its pieces adds.
    fn label(&self) -> Label {
        let mut label = Label::clone(&self.part.item.label);
        self.part.labels.iter().rev().skip(1).for_each(|piece| label.inherit(piece));
        label
    }

    fn object(
        &self,
        label: Label,
        (shape, one_way): ShapeWithFacing,
        place: &Placement,
        level: &str,
    ) -> Result<Object> {
        let Label { name, class, tags, properties } = label;
        Ok(Object(Arc::new(ObjectData {
            name,
            class,
            id: place.id.clone(),
            tags,
            properties,
            layer: self.layer.to_owned(),
            level: level.to_owned(),
            bounds: shape.at(place.position, place.angle)?.bounds(),
            shape,
            position: place.position,
            angle: place.angle,
            points: place.points.clone(),
            solid: self.is_solid(),
            one_way,
        })))
    }
}

fn from_items(classified: &[&Classified<'_>], level: &str) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    for of_item in classified.chunk_by(|a, b| a.part.index == b.part.index) {
        let mut bodies = BTreeMap::<_, Vec<&Classified<'_>>>::new();
        for entry in of_item {
            bodies.entry((!entry.is_solid(), entry.layer)).or_default().push(entry);
        }
        for body in bodies.into_values() {
            let shape = joined(body.iter().flat_map(|entry| entry.shapes_with_facing()).collect())?;
            objects.push(body[0].object(
                body[0].label(),
                shape,
                &body[0].part.item.place,
                level,
            )?);
        }
    }
    Ok(objects)
}

/// Several shapes as one: a tile map, with each in the cell where it begins.
fn joined(mut shapes: Vec<ShapeWithFacing>) -> Result<ShapeWithFacing> {
    if shapes.len() == 1 {
        return Ok(shapes.remove(0));
    }
    let sides =
        shapes.iter().map(|shape| shape.0.bounds()).flat_map(|it| [it.width(), it.height()]);
    let side = sides.fold(16.0, f64::max).ceil();
    let grid = Grid::new(Vec2::ZERO, Vec2::new(side, side));
    let mut cells = BTreeMap::<Cell, Vec<ShapeWithFacing>>::new();
    for (shape, facing) in shapes {
        let corner = Vec2::new(shape.bounds().left(), shape.bounds().top());
        let (cell, _) = grid.locate(corner);
        let back = Vec2::new(cell.0.into(), cell.1.into()) * -side;
        cells.entry(cell).or_default().push((shape.translated(back)?, facing));
    }
    let mut map = TileMap::new(grid.cell_size)?;
    for (cell, shapes) in cells {
        map.set(cell, Some(&tile(&shapes, grid.cell_size)?))?;
    }
    Ok((map.into(), None))
}

fn tile(shapes: &[ShapeWithFacing], cell_size: Vec2) -> Result<Tile> {
    let whole = Shape::from(Rect::new(0.0, 0.0, cell_size.x, cell_size.y)?);
    let mut tiles = Vec::new();
    for alike in shapes.chunk_by(|a, b| a.1 == b.1) {
        let tile = match alike {
            [(shape, _)] if *shape == whole => Tile::full(),
            _ => Tile::new(alike.iter().map(|shape| shape.0.clone()))?,
        };
        tiles.push(alike[0].1.map_or(Ok(tile.clone()), |facing| tile.one_way(facing))?);
    }
    Ok(tiles.into_iter().reduce(|all, tile| all.with(&tile)).unwrap_or_else(Tile::full))
}

/// `tile` with the name, the id and the properties of what the editor has in its cell.
fn identified(tile: &Tile, item: &Item) -> Result<Tile> {
    let Label { name, class, properties, .. } = &*item.label;
    // Tiled's tiles have no name but their class, and its CSV export uses the property.
    let by_property = properties.get("name").and_then(Property::as_str);
    let name = [name.as_str(), class].into_iter().chain(by_property).find(|it| !it.is_empty());
    let properties = properties.iter().map(|(key, value)| (key, value.to_plain()));
    let tile = tile.named(name.unwrap_or_default()).with_properties(properties)?.imported();
    Ok(item.id.as_ref().map_or(tile.clone(), |id| tile.with_id(id.number)))
}

/// The cells of a layer that become one body.
struct CellBody<'a> {
    classified: Vec<&'a Classified<'a>>,
    map: TileMap,
}

/// A layer's solid cells are one body, so that they are one shape without seams. Each kind of plain
/// cell is a body of its own, so that it keeps its name.
fn from_cells<'a>(
    layer: &Layer,
    grid: &Grid,
    classified: &[&'a Classified<'a>],
    level: &str,
) -> Result<Vec<Object>> {
    if classified.is_empty() {
        return Ok(Vec::new());
    }
    let mut bodies: Vec<CellBody<'a>> = Vec::new();
    let mut indexes = HashMap::new();
    // For each number that a cell can hold, the shapes that it gives to each body.
    let mut shares = vec![Vec::<(usize, ShapeWithFacing)>::new(); layer.items.len() + 1];
    let empty = TileMap::new(grid.cell_size)?;
    for entry in classified {
        let kind = (!entry.is_solid()).then(|| format!("{:?}", entry.label()));
        let index = *indexes.entry((entry.layer, kind)).or_insert_with(|| {
            bodies.push(CellBody { classified: Vec::new(), map: empty.clone() });
            bodies.len() - 1
        });
        bodies[index].classified.push(entry);
        shares[entry.part.index + 1].extend(entry.shapes_with_facing().map(|shape| (index, shape)));
    }
    let tiles_of = |numbers: &[u32]| -> Result<Vec<(usize, Tile)>> {
        // Of the tiles stacked in a cell, the one on top gives its name.
        let mut by_body = BTreeMap::<usize, (Vec<ShapeWithFacing>, u32)>::new();
        for &number in numbers {
            for (body, shape) in &shares[number as usize] {
                let (shapes, top) = by_body.entry(*body).or_default();
                shapes.push(shape.clone());
                *top = number;
            }
        }
        let tiles = by_body.into_iter().map(|(body, (mut shapes, top))| {
            shapes.dedup();
            Ok((body, identified(&tile(&shapes, grid.cell_size)?, &layer.items[top as usize - 1])?))
        });
        tiles.collect()
    };
    let singles =
        (0..shares.len() as u32).map(|number| tiles_of(&[number])).collect::<Result<Vec<_>>>()?;
    let mut put = |cell, tiles: &[(usize, Tile)]| {
        tiles.iter().try_for_each(|(body, tile)| bodies[*body].map.set(cell, Some(tile)))
    };
    for block in &grid.blocks {
        for (index, number) in block.cells.iter().enumerate().filter(|cell| *cell.1 != 0) {
            put(block.cell(index), &singles[*number as usize])?;
        }
    }
    let mut scattered = grid.scattered.clone();
    scattered.sort_by_key(|it| it.0);
    scattered.dedup();
    let mut stacks = HashMap::new();
    for stack in scattered.chunk_by(|a, b| a.0 == b.0) {
        match stack {
            [(cell, number)] => put(*cell, &singles[*number as usize])?,
            _ => {
                let numbers: Vec<u32> = stack.iter().map(|it| it.1).collect();
                if !stacks.contains_key(&numbers) {
                    stacks.insert(numbers.clone(), tiles_of(&numbers)?);
                }
                put(stack[0].0, &stacks[&numbers])?;
            }
        }
    }
    let place = Placement { position: grid.origin, ..Placement::default() };
    let object = |body: CellBody<'_>| {
        body.classified[0].object(
            cells_label(layer, &body.classified),
            (body.map.into(), None),
            &place,
            level,
        )
    };
    bodies.into_iter().map(object).collect()
}

/// The label that all these cells share, or else their layer's.
fn cells_label(layer: &Layer, classified: &[&Classified<'_>]) -> Label {
    let first = classified[0].label();
    let shared = classified.iter().all(|entry| entry.label() == first);
    let mut label = if shared { first } else { Label::default() };
    label.inherit(&layer.labels[0]);
    let labels = classified.iter().flat_map(|entry| &entry.part.labels);
    let tags: BTreeSet<&String> =
        labels.flat_map(|it| it.names()).chain([&layer.labels[0].name]).collect();
    label.tags = tags.into_iter().cloned().collect();
    label
}
