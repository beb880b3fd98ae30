//! Measures the loading of a large Tiled map: `large_map [SIDE] [csv|json|zlib]`.

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::time::Instant;

use base64::Engine;
use carom_levels::{Level, Options};

/// A square map in which half of the cells, at random, hold one of 64 tiles.
fn map(side: u32, encoding: &str) -> Result<String, Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(1);
    let cells = (0..side * side).map(|_| random.u32(1..=64) * u32::from(random.bool()));
    let data = if encoding == "zlib" {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&cells.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())?;
        let text = base64::engine::general_purpose::STANDARD.encode(packer.finish()?);
        format!(r#""encoding":"base64","compression":"zlib","data":"{text}""#)
    } else {
        let list = cells.fold(String::new(), |list, cell| list + &cell.to_string() + ",");
        let list = list.trim_end_matches(',');
        if encoding == "csv" {
            return Ok(format!(
                r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
                <tileset firstgid="1"/><layer name="Walls"><data encoding="csv">{list}</data></layer></map>"#
            ));
        }
        format!(r#""data":[{list}]"#)
    };
    Ok(format!(
        r#"{{"type":"map","width":{side},"height":{side},"tilewidth":16,"tileheight":16,
        "tilesets":[{{"firstgid":1}}],"layers":[{{"type":"tilelayer","name":"Walls",{data}}}]}}"#
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let side = arguments.next().map_or(Ok(4096), |side| side.parse::<u16>())?;
    let encoding = arguments.next().unwrap_or("csv".into());
    let text = map(side.into(), &encoding)?;

    let start = Instant::now();
    let level = Level::from_bytes("large", text.as_bytes(), &Options::new(), |_| {
        Err(ErrorKind::NotFound.into())
    })?;
    let (seconds, megabytes) = (start.elapsed().as_secs_f64(), text.len() as f64 / 1e6);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    let cells = level.decisions()[0].count;
    println!(
        "{side} by {side} as {encoding}, {megabytes:.1} MB: {cells} solid cells in {seconds:.3} s; peak memory {peak}"
    );
    Ok(())
}
