//! The cells of a tile layer, in each of Tiled's encodings.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::error::{Error, Result, Within};
use crate::limits::layer_cells;
use crate::raw::CellBlock;
use crate::tree::{Value, quote};
use crate::unpack::unpack;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The parts of a layer that hold cells: its chunks in an infinite map, and else the layer itself.
fn parts<'a>(layer: &'a Value, map: &Value) -> Result<&'a [Value]> {
    let blank = match layer.get("data") {
        Value::Text(text) => text.trim().is_empty(),
        Value::List(cells) => cells.is_empty(),
        other => matches!(other, Value::Null),
    };
    if layer.has("chunks") || (blank && map.flag("infinite") == Some(true)) {
        layer.list("chunks")
    } else {
        Ok(std::slice::from_ref(layer))
    }
}

/// A part's width, and how many cells it has.
fn extent(part: &Value, map: &Value) -> Result<(u32, usize)> {
    let side = |key| if part.has(key) { part.whole(key) } else { map.whole(key) };
    Ok((side("width")?, layer_cells(side("width")?, side("height")?)?))
}

/// How many cells a layer says it has, without unpacking them.
pub fn declared_cells(layer: &Value, map: &Value) -> Result<u64> {
    parts(layer, map)?.iter().map(|part| Ok(extent(part, map)?.1 as u64)).sum()
}

/// A layer's global tile ids.
pub fn blocks(layer: &Value, map: &Value) -> Result<Vec<CellBlock>> {
    let block = |part: &Value| {
        let corner = (part.whole_or("x", 0)?, part.whole_or("y", 0)?);
        let (width, count) = extent(part, map)?;
        let mut cells = cells(part, layer, width, count);
        if layer.has("chunks") {
            cells = cells.within(|| format!("chunk {corner:?}"));
        }
        Ok(CellBlock { corner, width, cells: cells? })
    };
    parts(layer, map)?.iter().map(block).collect()
}

fn cells(part: &Value, layer: &Value, width: u32, count: usize) -> Result<Vec<u32>> {
    let cells = match (part.get("data"), layer.text("encoding")) {
        (Value::Text(text), "base64") => from_base64(text, layer.text("compression"), count)?,
        (Value::Text(text), "csv" | "") => from_csv(text, width.max(1))?,
        (Value::Text(_), encoding) => {
            return Err(Error::invalid(format_args!("the encoding {encoding:?} is unknown")));
        }
        _ => part.whole_numbers("data")?.to_vec(),
    };
    if cells.len() != count {
        let found = cells.len();
        return Err(Error::invalid(format_args!("the data has {found} cells instead of {count}")));
    }
    Ok(cells)
}

fn from_csv(text: &str, width: u32) -> Result<Vec<u32>> {
    let text = text.trim();
    let fields = text.split_terminator(',').zip(0_u32..);
    let cell = |(field, index): (&str, u32)| {
        field.trim_ascii().parse().map_err(|_| {
            let (column, row, found) = (index % width, index / width, quote(field.trim()));
            Error::invalid(format_args!(
                "cell ({column}, {row}) holds {found}, which is no tile id"
            ))
        })
    };
    fields.map(cell).collect()
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let mut bytes = BASE64
        .decode(letters)
        .map_err(|cause| Error::invalid(format_args!("the base64 data is damaged: {cause}")))?;
    if !compression.is_empty() {
        bytes = unpack(compression, &bytes, 4 * count)?;
    }
    match bytes.as_chunks() {
        (cells, []) => Ok(cells.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(Error::invalid("the base64 data ends in the middle of a cell")),
    }
}
