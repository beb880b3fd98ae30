//! Finding the lines that are no rows of tiles: titles, comments, sizes and a spreadsheet's
//! headings. Read as rows they would shift the whole map, so they are refused.

use std::collections::HashSet;

use super::split::{Line, Split};
use super::table::{Symbol, Table};
use crate::error::{Error, Result};
use crate::raw::RawLevel;
use crate::report::WarningKind;
use crate::tree::quote;

const NO_ROW: &str = "no row of tiles";

pub fn check(split: &Split<'_>, raw: &mut RawLevel) -> Result<()> {
    let Split { table, lines, delimited } = split;
    refuse_size_line(table, lines)?;
    if *delimited {
        refuse_headings(table, lines)?;
        refuse_titles(table, lines)?;
        warn_of_odd_cells(table, lines, raw);
    } else {
        refuse_prose(lines)?;
    }
    if !looks_like_a_map(table) {
        return Err(Error::invalid("the text is not a grid of tiles, nor any other level"));
    }
    Ok(())
}

/// Whether so few symbols fill so much that this is a map, and not prose or a table of data.
fn looks_like_a_map(table: &Table) -> bool {
    let mut counts: Vec<u64> = table.symbols.iter().map(|symbol| symbol.count).collect();
    counts.sort_unstable();
    let (all, commonest) = (counts.iter().sum::<u64>(), counts.iter().rev().take(3).sum::<u64>());
    let is_lettered = |it: &&Symbol| it.is_word() || it.text.starts_with(char::is_alphabetic);
    let lettered = table.symbols.iter().filter(is_lettered).map(|it| it.count).sum::<u64>();
    let usual = ["#", "X", "x", "W", "0", "1", "-1"].iter().any(|symbol| table.count(symbol) > 0);
    all > 0
        && (lettered * 3 <= all || ((usual || table.rows.len() > 2) && commonest * 5 >= all * 3))
}

/// A first line or two that give the width or the height of the rest: `20 15`, `20x15`.
fn refuse_size_line(table: &Table, lines: &[Line<'_>]) -> Result<()> {
    for count in (1..=2).filter(|count| table.rows.len() > count + 1) {
        let width = table.rows[count..].iter().map(Vec::len).max().unwrap_or(0);
        let height = table.rows.len() - count;
        let fields =
            lines[..count].iter().flat_map(|line| line.text.split([' ', '\t', ',', ';', 'x']));
        let numbers: Option<Vec<usize>> =
            fields.filter(|it| !it.is_empty()).take(4).map(|it| it.parse().ok()).collect();
        let is_size = match numbers.as_deref() {
            Some(&[side]) => count == 1 && side > 1 && (side == width || side == height),
            // A third number is the size of a tile.
            Some(&[a, b] | &[a, b, _]) => [a, b] == [width, height] || [b, a] == [width, height],
            _ => false,
        };
        if is_size && table.row(0).filter(|it| !it.text.is_empty()).count() != width {
            return Err(lines[0].refuse("the grid's size, and no row of tiles"));
        }
    }
    Ok(())
}

/// The highest of some numbers that count up from 0 or 1, after an empty corner or without one.
fn counted<'a>(cells: impl Iterator<Item = &'a Symbol> + Clone) -> Option<(i64, bool)> {
    let has_corner = cells.clone().next()?.text.is_empty();
    let cells = cells.skip(usize::from(has_corner));
    let first = cells.clone().next()?.number.filter(|first| (0..=1).contains(first))?;
    let counts_up = cells.clone().zip(first..).all(|(cell, number)| cell.number == Some(number));
    counts_up.then(|| (first + cells.count() as i64 - 1, has_corner))
}

/// A spreadsheet's numbers or letters for its columns, or numbers for its rows.
fn refuse_headings(table: &Table, lines: &[Line<'_>]) -> Result<()> {
    let rows = table.rows.len();
    if rows < 2 {
        return Ok(());
    }
    let highest = |rows: std::ops::Range<usize>, columns_skipped: usize| {
        rows.flat_map(|row| table.row(row).skip(columns_skipped)).filter_map(|it| it.number).max()
    };
    // Tile ids can count up too, but then they do not stand far above all others.
    let is_heading = |counted: Option<(i64, bool)>, others: &dyn Fn() -> Option<i64>| {
        counted.is_some_and(|(last, has_corner)| {
            (has_corner && last >= 2)
                || (rows > 2 && last >= 3 && others().is_none_or(|it| it < last))
        })
    };
    let is_lettered = {
        let cells = table.row(0).skip_while(|it| it.text.is_empty());
        let is_letter = |(cell, letter): (&Symbol, char)| {
            cell.count == 1 && cell.text.eq_ignore_ascii_case(&letter.to_string())
        };
        cells.clone().count() > 1 && cells.zip('A'..='Z').all(is_letter)
    };
    if is_lettered || is_heading(counted(table.row(0)), &|| highest(1..rows, 1)) {
        return Err(lines[0].refuse("a spreadsheet's headings, and no row of tiles"));
    }
    let first_column = (0..rows).filter_map(|row| table.row(row).next());
    if table.width > 2 && is_heading(counted(first_column), &|| highest(0..rows, 1)) {
        let message =
            format!("line {}: the first column numbers the rows; remove it", lines[0].number);
        return Err(Error::invalid(message));
    }
    Ok(())
}

/// A row with words that are used nowhere else, and that is not shaped like the others.
fn refuse_titles(table: &Table, lines: &[Line<'_>]) -> Result<()> {
    let has_words = |row: &usize| table.row(*row).any(Symbol::is_word);
    let (worded, others): (Vec<usize>, Vec<usize>) = (0..table.rows.len()).partition(has_words);
    let has_blanks = |row: &usize| table.row(*row).any(|it| it.text.is_empty());
    let others_are_full = !others.iter().any(has_blanks);
    let has_numbers = |row: &usize| table.row(*row).any(|it| it.number.is_some());
    let others_are_numbers = others.iter().any(has_numbers);
    let is_title = |row: &&usize| {
        let mut words = table.row(**row).filter(|it| it.is_word());
        let is_prose = words.clone().any(|it| it.text.contains(' '));
        words.all(|word| word.count == 1)
            && (table.rows[**row].len() < table.width
                || (!has_numbers(row) && (is_prose || others_are_numbers))
                || (has_blanks(row) && others_are_full && !others.is_empty()))
    };
    worded.iter().find(is_title).map_or(Ok(()), |row| Err(lines[*row].refuse(NO_ROW)))
}

/// In a grid of characters: a line with a word whose letters the rows do not use, or a comment.
fn refuse_prose(lines: &[Line<'_>]) -> Result<()> {
    let words = |line: &Line<'_>| -> Vec<char> {
        let runs = line.text.split(|letter: char| !letter.is_alphabetic());
        let is_word = |run: &&str| run.len() > 2 && run.chars().collect::<HashSet<_>>().len() > 2;
        runs.filter(is_word).flat_map(str::chars).collect()
    };
    let is_comment = |line: &Line<'_>| ["; ", "// "].iter().any(|mark| line.text.starts_with(mark));
    let (suspects, rows): (Vec<&Line<'_>>, Vec<_>) =
        lines.iter().partition(|line| is_comment(line) || !words(line).is_empty());
    if suspects.is_empty() {
        return Ok(());
    }
    let used: HashSet<char> = rows.iter().flat_map(|line| line.text.chars()).collect();
    let widths: HashSet<usize> = rows.iter().map(|line| line.text.chars().count()).collect();
    let is_prose = |line: &&&Line<'_>| {
        if rows.is_empty() {
            return line.text.contains(' ')
                && suspects.iter().any(|it| it.text.len() != line.text.len());
        }
        let ends = [line.text.chars().next(), line.text.chars().next_back()];
        let [begins_as_a_row, ends_as_a_row] =
            ends.map(|end| end.is_some_and(|it| used.contains(&it)));
        let fits = line.text.starts_with(' ')
            || (begins_as_a_row && ends_as_a_row && widths.contains(&line.text.chars().count()));
        let letters = words(line);
        let is_foreign = 2 * letters.iter().filter(|it| !used.contains(it)).count() > letters.len();
        // Markers side by side are capitals, as in `PEK`, and words have small letters or stand apart.
        let is_written = !begins_as_a_row
            || letters.iter().any(|it| !it.is_uppercase())
            || line.text.starts_with("# ");
        !fits && ((is_foreign && is_written) || (is_comment(line) && !begins_as_a_row))
    };
    suspects.iter().find(is_prose).map_or(Ok(()), |line| Err(line.refuse(NO_ROW)))
}

fn warn_of_odd_cells(table: &Table, lines: &[Line<'_>], raw: &mut RawLevel) {
    let mut warn = |message: String| raw.warn(WarningKind::Assumed, message, None);
    // Tiled's export, which has -1 for nothing, writes a tile's name in place of its id.
    let is_stray = |it: &Symbol| {
        it.is_word() && (table.count("-1") == 0 || !it.text.starts_with(char::is_alphabetic))
    };
    let has_numbers = table.symbols.iter().any(|symbol| symbol.number.is_some());
    if let Some(index) = table.symbols.iter().position(is_stray).filter(|_| has_numbers) {
        let place = |(row, line): (&Vec<u32>, &Line<'_>)| {
            Some((line.number, row.iter().position(|cell| *cell as usize == index)? + 1))
        };
        let (line, column) = table.rows.iter().zip(lines).find_map(place).unwrap_or_default();
        let word = quote(&table.symbols[index].text);
        warn(format!(
            "line {line}, column {column}: {word} is no number, so it is taken as a name"
        ));
    }
    if let Some(row) = table.rows.iter().position(|row| row.len() < table.width) {
        let (line, width) = (lines[row].number, table.width);
        warn(format!("line {line} has fewer than {width} cells, so the rest are empty"));
    }
    let is_place = |symbol: &Symbol| symbol.number.is_some_and(|number| number > 9);
    let cells: u64 = table.symbols.iter().map(|symbol| symbol.count).sum();
    if table.width <= 3
        && table.rows.len() > 2
        && 2 * table.symbols.iter().filter(|it| is_place(it)).count() as u64 > cells
    {
        warn("the numbers hardly repeat, so this may be a list of places and no grid".to_owned());
    }
}
