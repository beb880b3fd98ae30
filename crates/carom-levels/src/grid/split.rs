//! Splitting a grid's text into rows and cells.

use super::table::{Table, whole_number};
use crate::error::{Error, Result, Within};
use crate::limits::{GRID_ROWS, layer_cells};
use crate::tree::quote;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    /// From 1.
    pub number: usize,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// The error for a line that is `what` instead of a row.
    pub fn refuse(&self, what: &str) -> Error {
        Error::invalid(format_args!(
            "line {}: {} is {what}; remove it",
            self.number,
            quote(self.text)
        ))
    }
}

/// A table, and the line of each of its rows.
pub struct Split<'a> {
    pub table: Table,
    pub lines: Vec<Line<'a>>,
    /// Separators part the cells. Otherwise each character is one.
    pub delimited: bool,
}

pub fn split(text: &str) -> Result<Split<'_>> {
    let text = text.trim_end_matches(['\r', '\n', '\x1a']);
    let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..).take(GRID_ROWS + 1);
    let mut lines: Vec<Line<'_>> = lines.map(|(text, number)| Line { text, number }).collect();
    if lines.len() > GRID_ROWS {
        return Err(Error::limit("the number of rows", GRID_ROWS));
    }
    // Excel may name its separator on a line of its own.
    let stated = lines.first().and_then(|line| line.text.strip_prefix("sep=")?.bytes().next());
    lines.drain(..usize::from(stated.is_some()));
    if is_list_literal(text) {
        lines = list_items(&lines);
    }
    if let Some(rows) = string_literals(&lines)? {
        return by_characters(rows, true);
    }
    match stated.or_else(|| separator(&lines)) {
        Some(separator) => by_separator(lines, separator),
        None => by_characters(lines, false),
    }
}

/// Whether this is a list pasted from a program: `level = [ ... ]`.
pub fn is_list_literal(text: &str) -> bool {
    let text = text.trim().trim_end_matches(';');
    let value = assigned_value(text.lines().next().unwrap_or_default());
    (text.starts_with('[') || value.is_some_and(|value| value.starts_with(['[', '{', '('])))
        && text.ends_with([']', '}', ')'])
}

/// What follows `name =`.
fn assigned_value(line: &str) -> Option<&str> {
    let (name, value) = line.split_once('=')?;
    name.trim_start().starts_with(char::is_alphabetic).then(|| value.trim_start())
}

/// The rows inside a list, without the brackets around it or around each of them.
fn list_items<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_bracket = |letter: char| "[]{}()".contains(letter);
    let is_padding = |letter: char| is_bracket(letter) || letter.is_whitespace();
    let mut items = Vec::new();
    for (index, line) in lines.iter().filter(|line| !line.is_blank()).enumerate() {
        let text = assigned_value(line.text).filter(|_| index == 0).unwrap_or(line.text);
        let text = text
            .trim_start_matches(is_padding)
            .trim_end_matches(|it| is_padding(it) || ",;".contains(it));
        // Brackets inside a string are cells.
        let is_string = unquoted(text).is_some();
        let rows = text.split(|letter| is_bracket(letter) && !is_string);
        let rows =
            rows.map(|row| row.trim().trim_matches(',').trim()).filter(|row| !row.is_empty());
        items.extend(rows.take(GRID_ROWS).map(|text| Line { text, ..*line }));
    }
    items
}

/// What is inside a line that is one quoted string, perhaps with a comma after it.
fn unquoted(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches(',');
    ['"', '\''].into_iter().find_map(|mark| {
        line.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.contains(mark))
    })
}

/// The rows, if most lines are each one quoted string of characters.
fn string_literals<'a>(lines: &[Line<'a>]) -> Result<Option<Vec<Line<'a>>>> {
    let filled = || lines.iter().filter(|line| !line.is_blank());
    if 2 * filled().filter(|line| unquoted(line.text).is_some()).count() <= filled().count() {
        return Ok(None);
    }
    let row = |line: &Line<'a>| match unquoted(line.text) {
        Some(text) => Ok(Line { text, ..*line }),
        None => Err(line.refuse("not in quotes, as the rows are")),
    };
    let rows: Vec<_> = filled().map(row).collect::<Result<_>>()?;
    // A spreadsheet that was given whole lines as its cells saves each in quotes.
    match separator(&rows).filter(|separator| *separator != b' ') {
        Some(_) => Err(Error::invalid(format_args!(
            "line {}: the whole row is one quoted cell; remove the quotes around each row",
            rows[0].number
        ))),
        None => Ok(Some(rows)),
    }
}

fn by_characters(mut lines: Vec<Line<'_>>, quoted: bool) -> Result<Split<'_>> {
    if !quoted {
        lines.truncate(lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1));
        lines.iter_mut().for_each(|line| line.text = line.text.trim_end());
    }
    check_size(&lines, |line| line.chars().count())?;
    let mut table = Table::default();
    for line in &lines {
        let text = if quoted { line.text.replace("\\\\", "\\") } else { line.text.to_owned() };
        // Accents, variation selectors and zero-width marks take no column.
        let is_mark = |it| matches!(it, '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}');
        let cells = text.split_inclusive(|_| true).filter(|cell| !cell.starts_with(is_mark));
        table.add_row(cells.map(str::trim)).within(|| format!("line {}", line.number))?;
    }
    Ok(Split { table, lines, delimited: false })
}

fn by_separator(mut lines: Vec<Line<'_>>, separator: u8) -> Result<Split<'_>> {
    let mark = char::from(separator);
    lines.retain(|line| !line.is_blank() || line.text.contains('\t'));
    let mut table = Table::default();
    if separator == b' ' {
        check_size(&lines, |line| line.split_whitespace().count())?;
        lines.iter().try_for_each(|line| table.add_row(line.text.split_whitespace()))?;
        return Ok(Split { table, lines, delimited: true });
    }
    check_size(&lines, |line| line.trim_end().matches(mark).count())?;
    let closed = rows_end_with(mark, &lines);
    let text = lines.iter().map(|line| line.text.trim_matches(' ')).collect::<Vec<_>>().join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    for line in &lines {
        let place = || format!("line {}", line.number);
        reader.read_record(&mut record).map_err(Error::invalid).within(place)?;
        if record.as_slice().contains('\n') {
            return Err(Error::invalid("a quote is not closed on that line")).within(place);
        }
        let count = record.len() - usize::from(closed && record.iter().next_back() == Some(""));
        let cells =
            record.iter().take(count).map(|cell| cell.trim().trim_matches(['"', '\'']).trim());
        table.add_row(cells).within(place)?;
    }
    table.drop_padding_rows();
    lines.truncate(table.rows.len());
    Ok(Split { table, lines, delimited: true })
}

/// Refuses a grid beyond the limit before any of it is stored.
fn check_size(lines: &[Line<'_>], width: impl Fn(&str) -> usize) -> Result<()> {
    let widest = lines.iter().map(|line| width(line.text)).max().unwrap_or(0);
    layer_cells(widest as u32, lines.len() as u32).map(drop)
}

/// What stands between the cells, or `None` if each character is one.
fn separator(lines: &[Line<'_>]) -> Option<u8> {
    let lines: Vec<&str> =
        lines.iter().filter(|it| !it.is_blank()).map(|it| it.text).take(64).collect();
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * lines.iter().filter(|line| test(line)).count() > lines.len()
    };
    let is_number = |field: &str| whole_number(field).is_some();
    let spaced = |line: &str| {
        let mut fields = line.split_whitespace();
        fields.clone().count() > 1 && fields.all(is_number)
    };
    // In rows of characters such as `1   1`, the spaces are cells, and the walls run together.
    let drawn = lines
        .iter()
        .any(|line| line.trim().len() > 2 && line.trim().bytes().all(|it| it.is_ascii_digit()));
    let found = ['\t', ';', ',', '|'].into_iter().find(|&separator| {
        let delimits = |line: &str| line.trim_matches(['|', ' ']).contains(separator);
        most(&delimits) && (separator != '|' || most(&|line| spaced(&line.replace('|', " "))))
    });
    found.map(|separator| separator as u8).or((most(&spaced) && !drawn).then_some(b' '))
}

/// Whether a separator closes each row, or each but the last, instead of opening an empty cell.
fn rows_end_with(separator: char, lines: &[Line<'_>]) -> bool {
    let Some((last, others)) = lines.split_last() else { return false };
    let ends = |line: &Line<'_>| line.text.trim_end_matches(' ').ends_with(separator);
    let count = |line: &Line<'_>| line.text.matches(separator).count();
    others.iter().all(ends) && (ends(last) || count(last) < count(&lines[0]))
}
