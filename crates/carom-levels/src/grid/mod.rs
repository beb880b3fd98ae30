//! Plain grids: CSV, rows of characters, and JSON lists of rows.

mod split;
mod table;
mod validate;

use std::rc::Rc;

use carom::{Rect, TileMap, Vec2};
pub use split::is_list_literal;
use table::{Symbol, Table};

use crate::affine::Affine;
use crate::catalog::IdRange;
use crate::error::{Error, Result, Within};
use crate::options::{CellShape, Options};
use crate::raw::{CellBlock, EditorId, Grid, Item, Label, LayerKind, Palette, RawLevel, RawShape};
use crate::tiled::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, ID_BITS};
use crate::tree::Value;

const LAYER: &str = "tiles";
const WALLS: [&str; 7] = ["#", "X", "x", "W", "=", "█", "■"];
const BLANKS: [&str; 5] = ["", ".", "_", "·", "-1"];
/// No tileset has this many tiles, so a number with flip bits over such an id is only a number.
const MOST_TILE_ID: u32 = 1 << 24;

/// Reads a grid from text.
pub fn read_text(text: &str, name: &str, options: &Options, raw: &mut RawLevel) -> Result<()> {
    let split = split::split(text)?;
    validate::check(&split, raw)?;
    add(split.table, name, options, raw)
}

/// Reads a grid from a JSON list of rows: lists of numbers, or text.
pub fn read_rows(rows: &[Value], name: &str, options: &Options, raw: &mut RawLevel) -> Result<()> {
    let mut table = Table::default();
    for (row, index) in rows.iter().zip(0..) {
        let place = || format!("row {index}");
        let symbols: Vec<String> = match row {
            Value::Cells(cells) => cells.iter().map(u32::to_string).collect(),
            Value::Text(text) => text.chars().map(|it| it.to_string().trim().to_owned()).collect(),
            Value::List(cells) => {
                let symbol = |cell: &Value| match cell {
                    Value::Text(text) => Ok(text.trim().to_owned()),
                    _ => cell.as_number("a cell").map(|number| number.to_string()),
                };
                cells.iter().map(symbol).collect::<Result<_>>().within(place)?
            }
            other => return Err(other.refuse(&place(), "a list of cells")),
        };
        table.add_row(symbols.iter()).within(place)?;
    }
    if table.width == 0 {
        return Err(Error::invalid("the list has no cells"));
    }
    add(table, name, options, raw)
}

/// A symbol's tile id, and the flip bits that Tiled's CSV export adds to it.
fn id_and_flips(symbol: &Symbol) -> Option<(u32, u32)> {
    let number = symbol.number?;
    let bits = u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned))?;
    if bits & ID_BITS < MOST_TILE_ID {
        return Some((bits & ID_BITS, bits & !ID_BITS));
    }
    (number >= 0).then_some((bits, 0))
}

fn add(table: Table, name: &str, options: &Options, raw: &mut RawLevel) -> Result<()> {
    let size = TileMap::new(options.cell_size.unwrap_or(Vec2::new(16.0, 16.0)))?.cell_size();
    raw.details.spend(table.symbols.len() as u64)?;
    // Tiled's CSV export writes -1 for nothing, and then 0 is a tile. A full layer has no -1.
    let is_exported =
        |it: &Symbol| it.number == Some(-1) || id_and_flips(it).is_some_and(|it| it.1 != 0);
    let names_zero = |name: &String| {
        let part = name.strip_prefix(LAYER).and_then(|it| it.strip_prefix('/')).unwrap_or(name);
        IdRange::parse(part).is_some_and(|ids| ids.meets("", 0, 0))
    };
    let zero_is_tile = table.symbols.iter().any(is_exported) || options.names().any(names_zero);
    let dashes_are_air = table.count("-") > ["", ".", "0"].map(|it| table.count(it)).iter().sum()
        && table.symbols.iter().all(|symbol| symbol.count <= table.count("-"));
    let is_blank = |symbol: &Symbol| match (symbol.number, &*symbol.text) {
        (Some(number), _) => number == -1 || (number == 0 && !zero_is_tile),
        (_, "-") => dashes_are_air,
        (_, text) => BLANKS.contains(&text),
    };
    let blanks: Vec<bool> = table.symbols.iter().map(is_blank).collect();

    let mut palette = Palette::new();
    let mut grid = Grid::new(Vec2::ZERO, size);
    let (width, height) = (table.width as f64 * size.x, table.rows.len() as f64 * size.y);
    for (mut cells, row) in table.rows.into_iter().zip(0..) {
        for cell in &mut cells {
            let symbol = &table.symbols[*cell as usize];
            *cell = if blanks[*cell as usize] {
                0
            } else {
                palette.number(*cell, || item(symbol, size))?
            };
        }
        grid.blocks.push(CellBlock { corner: (0, row), width: cells.len() as u32, cells });
    }
    raw.add_area(name, Rect::new(0.0, 0.0, width, height)?);
    raw.add_layer(vec![Rc::new(Label::named(LAYER))], LayerKind::Values, palette.items).grid =
        Some(grid);
    Ok(())
}

fn item(symbol: &Symbol, size: Vec2) -> Result<Item> {
    let id = id_and_flips(symbol);
    let number = id.map(|it| i64::from(it.0)).or(symbol.number);
    let name = number.map_or(symbol.text.clone(), |number| number.to_string());
    let mut item = Item::cell(Rc::new(Label::named(name)), size)?;
    if let Some((id, flips)) = id {
        let transpose =
            if flips & FLIP_DIAGONAL != 0 { Affine::TRANSPOSE } else { Affine::IDENTITY };
        item.view = transpose.then(Affine::flip(flips & FLIP_X != 0, flips & FLIP_Y != 0));
        item.id = Some(EditorId::bare(id));
    }
    if let Ok(drawn @ ('/' | '\\' | '-')) = symbol.text.parse() {
        item.pieces = RawShape::all_of(&CellShape::from(drawn).tile(size)?, size);
        item.convention = Some("that is the usual symbol for a slope or a platform");
    } else if WALLS.contains(&&*symbol.text) {
        item.convention = Some("that is a usual symbol for a wall");
    } else if number.is_some() {
        item.convention = Some("a number in a plain grid is usually a wall");
    }
    Ok(item)
}
