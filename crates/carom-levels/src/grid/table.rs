//! A grid's cells as the symbols that were typed.

use std::collections::HashMap;

use crate::error::Result;
use crate::limits::layer_cells;

/// The different symbols in a grid, and its rows as indexes into them.
#[derive(Default)]
pub struct Table {
    pub symbols: Vec<Symbol>,
    indexes: HashMap<String, u32>,
    pub rows: Vec<Vec<u32>>,
    pub width: usize,
}

pub struct Symbol {
    pub text: String,
    pub number: Option<i64>,
    /// How many cells hold it.
    pub count: u64,
}

impl Symbol {
    /// Neither a number nor a single character.
    pub fn is_word(&self) -> bool {
        self.number.is_none() && self.text.chars().nth(1).is_some()
    }
}

impl Table {
    pub fn add_row(&mut self, fields: impl Iterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut row: Vec<u32> = Vec::new();
        for field in fields {
            let field = field.as_ref();
            let repeated = row.last().filter(|last| self.symbols[**last as usize].text == field);
            let index =
                repeated.or_else(|| self.indexes.get(field)).copied().unwrap_or_else(|| {
                    self.indexes.insert(field.to_owned(), self.symbols.len() as u32);
                    self.symbols.push(Symbol {
                        text: field.to_owned(),
                        number: whole_number(field),
                        count: 0,
                    });
                    self.symbols.len() as u32 - 1
                });
            self.symbols[index as usize].count += 1;
            row.push(index);
        }
        self.width = self.width.max(row.len());
        self.rows.push(row);
        layer_cells(self.width as u32, self.rows.len() as u32).map(drop)
    }

    /// A spreadsheet also saves rows that once were used. They are no part of a grid whose other rows
    /// have something in every cell.
    pub fn drop_padding_rows(&mut self) {
        let Some(&empty) = self.indexes.get("") else { return };
        let kept = self.rows.iter().take_while(|row| !row.contains(&empty)).count();
        if self.rows[kept..].iter().flatten().all(|cell| *cell == empty)
            && self.symbols.iter().any(|it| matches!(it.number, Some(-1 | 0)))
        {
            self.rows.truncate(kept);
            self.symbols[empty as usize].count = 0;
        }
    }

    pub fn count(&self, symbol: &str) -> u64 {
        self.indexes.get(symbol).map_or(0, |index| self.symbols[*index as usize].count)
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = &Symbol> + Clone {
        self.rows[row].iter().map(|index| &self.symbols[*index as usize])
    }
}

/// `3`, `+3`, a spreadsheet's `3.0` or `3,0`, and the full-width `３` alike. A tile id with flip bits
/// is long enough for a spreadsheet to group its digits: `1,073,741,825`.
pub fn whole_number(symbol: &str) -> Option<i64> {
    let ascii = |letter: char| match letter {
        ',' => '.',
        '−' | '–' | '－' => '-',
        '０'..='９' => char::from(b'0' + (letter as u32 - '０' as u32) as u8),
        _ => letter,
    };
    let text: String = symbol.chars().map(ascii).collect();
    let groups: Vec<&str> = text.split(['.', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups.len() == 4 && groups[1..].iter().all(|group| group.len() == 3);
    let number: f64 = if is_grouped { groups.concat() } else { text }.parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}
