//! Level formats that carom does not read, recognised so that the refusal can name them.

use crate::error::{Error, Result};

const FROM_TILED: &str = "load the map itself, or export it as JSON (.tmj)";
const AS_CSV: &str = "save its grid as CSV";
const AS_TILED: &str = "export it as a Tiled map";

/// Text that all of a format's files contain, its name, and the way to a file that carom reads.
const FORMATS: [(&[&str], &str, Option<&str>); 18] = [
    (&["luaversion", "tilewidth"], "Tiled's Lua export", Some(FROM_TILED)),
    (&["onTileMapLoaded"], "Tiled's JavaScript export", Some(FROM_TILED)),
    (&["\"automappingRulesFile\""], "a Tiled project", Some("load one of its maps")),
    (&["\"uniqueIdentifer\""], "LDtk's Super Simple Export", Some("load the .ldtk project")),
    (&["[gd_scene"], "a Godot scene", None),
    (&["[gd_resource"], "a Godot resource", None),
    (&["\"ogmoVersion\""], "a file of Ogmo Editor 3", Some(AS_CSV)),
    (&["<level", "exportMode="], "a level of Ogmo Editor 2", Some(AS_CSV)),
    (&["%YAML", "unity3d.com"], "a Unity scene or asset", None),
    (&["\"GMRoom\""], "a GameMaker room", Some("export its tile layer as CSV")),
    (&["\"tilesetId\"", "\"autoplayBgm\""], "an RPG Maker map", None),
    (&["\"tileSize\"", "\"mapWidth\""], "Sprite Fusion's JSON export", Some(AS_TILED)),
    (&["tileswide", "tileshigh"], "a Pyxel Edit export", Some(AS_CSV)),
    (&["pico-8 cartridge"], "a PICO-8 cartridge", None),
    (&["[header]", "tilewidth="], "a Flare map", Some(FROM_TILED)),
    (&["tile_set:", "layers {"], "a Defold tile map", None),
    (&["<Map", "<TileSheets"], "a tIDE map", Some("open it in Tiled and save it as .tmx")),
    (&["(supertux-level"], "a SuperTux level", None),
];

/// Refuses `text` if it is in one of these formats.
pub fn refuse(text: &str) -> Result<()> {
    let found = FORMATS.iter().find(|format| format.0.iter().all(|mark| text.contains(mark)));
    found.map_or(Ok(()), |(_, name, advice)| {
        let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
        Err(Error::invalid(format_args!("it is {name}, which carom does not read{advice}")))
    })
}
