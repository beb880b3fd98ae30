//! Plain grids: CSV, rows of characters, and JSON lists of rows.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use carom::{Rect, TileMap, Vec2};

use crate::draft::{Block, Draft, Grid, Item, Label, Palette, Piece, Role};
use crate::error::{Error, Result, Within};
use crate::limits::{GRID_ROWS, layer_cells};
use crate::options::{CellShape, Options};
use crate::report::WarningKind;
use crate::tree::{Value, quote};

const LAYER: &str = "tiles";
const WALLS: [&str; 7] = ["#", "X", "x", "W", "=", "█", "■"];
const BLANKS: [&str; 5] = ["", ".", "_", "·", "-1"];

/// The different symbols in a grid, and its rows as indexes into them.
#[derive(Default)]
struct Table {
    symbols: Vec<(String, u64)>,
    indexes: HashMap<String, u32>,
    rows: Vec<Vec<u32>>,
    width: usize,
}

impl Table {
    fn add_row<'a>(&mut self, fields: impl Iterator<Item = Cow<'a, str>>) -> Result<()> {
        let mut row: Vec<u32> = Vec::new();
        for field in fields {
            let repeated = row.last().filter(|last| self.symbols[**last as usize].0 == field);
            let index =
                repeated.or_else(|| self.indexes.get(&*field)).copied().unwrap_or_else(|| {
                    self.indexes.insert(field.to_string(), self.symbols.len() as u32);
                    self.symbols.push((field.into_owned(), 0));
                    self.symbols.len() as u32 - 1
                });
            self.symbols[index as usize].1 += 1;
            row.push(index);
        }
        self.width = self.width.max(row.len());
        self.rows.push(row);
        layer_cells(self.width as u32, self.rows.len() as u32).map(drop)
    }

    fn count(&self, symbol: &str) -> u64 {
        self.indexes.get(symbol).map_or(0, |index| self.symbols[*index as usize].1)
    }

    /// Whether so few symbols fill so much that this is a map, and not prose or a table of data.
    fn looks_like_a_map(&self) -> bool {
        let is_short = |symbol: &str| symbol.chars().count() <= 1 || whole_number(symbol).is_some();
        let mut counts: Vec<u64> = self.symbols.iter().map(|symbol| symbol.1).collect();
        counts.sort_unstable();
        let (all, commonest) =
            (counts.iter().sum::<u64>(), counts.iter().rev().take(3).sum::<u64>());
        let letters = self.symbols.iter().filter(|(it, _)| it.starts_with(char::is_alphabetic));
        let words = self.symbols.iter().filter(|(symbol, _)| !is_short(symbol));
        let lettered = letters.chain(words).map(|symbol| symbol.1).sum::<u64>();
        let is_filler = |symbol: &&str| self.count(symbol) > 0 && !symbol.is_empty();
        let usual = WALLS.iter().chain(&["0", "1", "-1"]).any(is_filler) || self.rows.len() > 2;
        all > 0 && (lettered * 3 <= all || (usual && commonest * 5 >= all * 3))
    }
}

/// `"3"`, `"+3"` and a spreadsheet's `"3.0"` or `"3,0"` alike.
fn whole_number(symbol: &str) -> Option<i64> {
    let number: f64 = symbol.replace(',', ".").replace('−', "-").parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// Reads a grid from text.
pub fn read_text(text: &str, name: &str, options: &Options, draft: &mut Draft) -> Result<()> {
    let text = text.trim_end_matches(['\r', '\n', '\x1a']);
    let mut lines: Vec<(&str, usize)> =
        text.lines().flat_map(|it| it.split('\r')).zip(1..).take(GRID_ROWS + 1).collect();
    if lines.len() > GRID_ROWS {
        return Err(Error::limit("the number of rows", GRID_ROWS));
    }
    // Excel may name its separator on a line of its own.
    let stated = lines.first().and_then(|line| line.0.strip_prefix("sep=")?.chars().next());
    lines.drain(..usize::from(stated.is_some()));
    let is_blank = |line: &(&str, usize)| line.0.trim().is_empty();
    let separator =
        stated.or_else(|| separator(lines.iter().filter(|it| !is_blank(it)).map(|it| it.0)));

    let width = |line: &str| match separator {
        Some(' ') => line.split_ascii_whitespace().count(),
        Some(separator) => {
            line.trim_end().bytes().filter(|byte| char::from(*byte) == separator).count()
        }
        None => line.trim_end().chars().count(),
    };
    layer_cells(
        lines.iter().map(|line| width(line.0)).max().unwrap_or(0) as u32,
        lines.len() as u32,
    )?;

    let mut table = Table::default();
    match separator {
        Some(separator) => {
            lines.retain(|line| !is_blank(line) || line.0.contains('\t'));
            let closed = rows_end_with(separator, &lines);
            for (line, number) in &lines {
                let line = line.trim_matches(' ');
                let line = if closed { line.strip_suffix(separator).unwrap_or(line) } else { line };
                table.add_row(fields(line, separator)).within(|| format!("line {number}"))?;
            }
            check_rows(&table, &lines, draft)?;
        }
        None => {
            lines.truncate(
                lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1),
            );
            for (line, number) in &lines {
                let symbols =
                    line.trim_end().split_inclusive(|_| true).map(|symbol| symbol.trim().into());
                table.add_row(symbols).within(|| format!("line {number}"))?;
            }
        }
    }
    if !table.looks_like_a_map() {
        return Err(Error::invalid("the text is not a grid of tiles, nor any other level"));
    }
    add(table, name, options, draft)
}

/// Reads a grid from a JSON list of rows: lists of numbers, or text.
pub fn read_rows(rows: &[Value], name: &str, options: &Options, draft: &mut Draft) -> Result<()> {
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
        table.add_row(symbols.into_iter().map(Cow::Owned)).within(place)?;
    }
    if table.width == 0 {
        return Err(Error::invalid("the list has no cells"));
    }
    add(table, name, options, draft)
}

/// What stands between the cells, or `None` if each character is one.
fn separator<'a>(lines: impl Iterator<Item = &'a str>) -> Option<char> {
    let lines: Vec<&str> = lines.take(64).collect();
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * lines.iter().filter(|line| test(line)).count() > lines.len()
    };
    let spaced = |line: &str| {
        let mut fields = line.split_whitespace();
        fields.clone().count() > 1 && fields.all(|field| whole_number(field).is_some())
    };
    // In rows of characters such as `1   1`, the spaces are cells, and the walls run together.
    let drawn = lines.iter().any(|line| line.split_whitespace().count() == 1);
    let found = ['\t', ';', ',', '|'].into_iter().find(|&separator| {
        let delimits = |line: &str| line.trim_matches(['|', ' ']).contains(separator);
        most(&delimits) && (separator != '|' || most(&|line| spaced(&line.replace('|', " "))))
    });
    found.or((most(&spaced) && !drawn).then_some(' '))
}

/// Whether a separator closes each row, or each but the last, instead of opening an empty cell.
fn rows_end_with(separator: char, lines: &[(&str, usize)]) -> bool {
    let Some(((last, _), others)) = lines.split_last() else { return false };
    let ends = |line: &str| line.trim_end_matches(' ').ends_with(separator);
    let count = |line: &str| line.matches(separator).count();
    others.iter().all(|line| ends(line.0)) && (ends(last) || count(last) < count(lines[0].0))
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = Cow<'_, str>> {
    let fields = line.split(separator).filter(move |field| separator != ' ' || !field.is_empty());
    fields.map(|field| field.trim().trim_matches(['"', '\'']).trim().into())
}

/// Refuses a heading, which would shift the whole map, and warns of a short row.
fn check_rows(table: &Table, lines: &[(&str, usize)], draft: &mut Draft) -> Result<()> {
    let is_number: Vec<bool> =
        table.symbols.iter().map(|it| whole_number(&it.0).is_some()).collect();
    let is_word = |symbol: &u32| {
        !is_number[*symbol as usize] && table.symbols[*symbol as usize].0.chars().count() > 1
    };
    let has_number = |row: &Vec<u32>| row.iter().any(|symbol| is_number[*symbol as usize]);
    let heading = table.rows.iter().position(|row| !has_number(row) && row.iter().any(is_word));
    if let Some(row) = heading.filter(|_| is_number.contains(&true)) {
        let (line, number) = lines[row];
        return Err(Error::invalid(format!(
            "line {number}: {} is no row of tiles; remove it",
            quote(line)
        )));
    }
    let stray = table.rows.iter().zip(lines).find_map(|(row, (_, number))| {
        row.iter().position(is_word).map(|column| (number, column + 1, row[column]))
    });
    if let Some((number, column, symbol)) = stray.filter(|_| is_number.contains(&true)) {
        let word = quote(&table.symbols[symbol as usize].0);
        let message = format!(
            "line {number}, column {column}: {word} is no number, so it is taken as a name"
        );
        draft.warn(WarningKind::Assumed, message, None);
    }
    let is_short = |row: &Vec<u32>| row.len() < table.width;
    if let Some(row) = table.rows.iter().position(is_short) {
        let (number, width) = (lines[row].1, table.width);
        let message = format!("line {number} has fewer than {width} cells, so the rest are empty");
        draft.warn(WarningKind::Assumed, message, None);
    }
    Ok(())
}

fn add(table: Table, name: &str, options: &Options, draft: &mut Draft) -> Result<()> {
    let size = TileMap::new(options.cell_size.unwrap_or(Vec2::new(16.0, 16.0)))?.cell_size();
    draft.details.spend(table.symbols.len() as u64)?;
    let plainly =
        |symbol: &String| whole_number(symbol).map_or(symbol.clone(), |it| it.to_string());
    let symbols: Vec<String> = table.symbols.iter().map(|symbol| plainly(&symbol.0)).collect();
    // Tiled's CSV export writes -1 for nothing, and then 0 is a tile.
    let zero_is_tile = symbols.iter().any(|symbol| symbol == "-1");
    let dashes_are_air = table.count("-")
        > ["", ".", "0"].map(|blank| table.count(blank)).iter().sum()
        && table.symbols.iter().all(|symbol| symbol.1 <= table.count("-"));
    let is_blank = |symbol: &str| match symbol {
        "0" => !zero_is_tile,
        "-" => dashes_are_air,
        _ => BLANKS.contains(&symbol),
    };
    let blanks: Vec<bool> = symbols.iter().map(|symbol| is_blank(symbol)).collect();

    let mut palette = Palette::new();
    let mut grid = Grid::new(Vec2::ZERO, size);
    let (width, height) = (table.width as f64 * size.x, table.rows.len() as f64 * size.y);
    for (mut cells, row) in table.rows.into_iter().zip(0..) {
        for cell in &mut cells {
            let symbol = &symbols[*cell as usize];
            *cell = if blanks[*cell as usize] {
                0
            } else {
                palette.number(*cell, || item(symbol, size))?
            };
        }
        grid.blocks.push(Block { corner: (0, row), width: cells.len() as u32, cells });
    }
    draft.areas.push((name.to_owned(), Rect::new(0.0, 0.0, width, height)?));
    draft.add_layer(vec![Rc::new(Label::named(LAYER))], Role::Values, palette.items).grid =
        Some(grid);
    Ok(())
}

fn item(symbol: &str, size: Vec2) -> Result<Item> {
    let mut item = Item::cell(Rc::new(Label::named(symbol)), size)?;
    if let Ok(drawn @ ('/' | '\\' | '-')) = symbol.parse() {
        item.pieces = Piece::all_of(&CellShape::from(drawn).tile(size)?, size);
        item.custom = Some("that is the usual symbol for a slope or a platform");
    } else if WALLS.contains(&symbol) {
        item.custom = Some("that is a usual symbol for a wall");
    } else if whole_number(symbol).is_some() {
        item.custom = Some("a number in a plain grid is a wall");
    }
    Ok(item)
}
