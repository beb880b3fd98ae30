//! The options that every command has for reading its file.

use std::io::{self, Read};
use std::path::Path;

use carom_levels::{ErrorKind, Level, Options, Sprite, Warning, WarningKind};

use crate::{Result, output};

/// No export of a sprite comes near this size.
const SNIFFED_BYTES: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Source {
    /// Make this layer or part solid, and only those so named: Platforms, Collisions/dirt, World/24-47
    #[arg(long, value_name = "NAME")]
    solid: Vec<String>,
    /// Load this LDtk level or world, or this map of a Tiled world
    #[arg(long = "level", value_name = "NAME")]
    levels: Vec<String>,
    /// Load this depth of an LDtk world
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<i32>,
    /// Put a layer or part on a layer of its own: Collisions/ladder=ladder
    #[arg(long = "layer", value_name = "NAME=LAYER", value_parser = assignment::<String>)]
    layers: Vec<(String, String)>,
    /// Give a part a shape: full #, slopes / and \, one-way -
    #[arg(long = "shape", value_name = "NAME=SYMBOL", value_parser = assignment::<char>)]
    shapes: Vec<(String, char)>,
    /// The size of a cell in a CSV or text grid [default: 16]
    #[arg(long, value_name = "PIXELS", value_parser = positive)]
    cell_size: Option<f64>,
}

/// What a file holds.
pub enum Content {
    Level(Level),
    Sprite(Sprite),
}

fn assignment<T: std::str::FromStr>(text: &str) -> Parsed<(String, T)> {
    let parsed = text
        .rsplit_once('=')
        .and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)));
    parsed.ok_or("it must be a name, an equals sign and a value")
}

pub fn positive(text: &str) -> Parsed<f64> {
    text.parse()
        .ok()
        .filter(|number| (1e-6..=1e6).contains(number))
        .ok_or("it must be from 0.000001 to 1000000")
}

type Parsed<T> = std::result::Result<T, &'static str>;

impl Source {
    fn options(&self, solid: &[&str]) -> Options {
        let mut options = self.levels.iter().fold(Options::new(), Options::level);
        options = self.depth.into_iter().fold(options, Options::depth);
        options =
            self.cell_size.iter().fold(options, |options, size| options.cell_size([*size; 2]));
        options =
            self.layers.iter().fold(options, |options, (name, layer)| options.layer(name, layer));
        options =
            self.shapes.iter().fold(options, |options, (name, shape)| options.shape(name, *shape));
        if solid.is_empty() { options } else { options.solid(solid.iter().copied()) }
    }

    /// A name may hold a comma, so commas part names only if the whole is unknown.
    fn load_with(&self, load: impl Fn(&Options) -> carom_levels::Result<Level>) -> Result<Level> {
        let whole: Vec<&str> = self.solid.iter().map(String::as_str).collect();
        let parted: Vec<&str> =
            whole.iter().flat_map(|name| name.split(',')).map(str::trim).collect();
        Ok(match load(&self.options(&whole)) {
            Err(error) if error.kind() == ErrorKind::UnknownName && parted != whole => {
                load(&self.options(&parted))?
            }
            loaded => loaded?,
        })
    }

    pub fn level(&self, path: &Path) -> Result<Level> {
        self.load_with(|options| Level::load(path, options))
    }

    pub fn built_in_level(&self) -> Result<Level> {
        let bytes = include_bytes!("../levels/quarry.tmx");
        let nothing = |_: &str| Err(io::ErrorKind::NotFound.into());
        let solid =
            self.solid.is_empty().then_some(["Platforms", "Obstacles"]).into_iter().flatten();
        let load = |options: &Options| {
            Level::from_bytes("quarry.tmx", bytes, &options.clone().solid(solid.clone()), nothing)
        };
        self.load_with(load)
    }

    /// A sprite counts as a level only when `--solid` names something in it.
    pub fn content(&self, path: &Path) -> Result<Content> {
        let mut start = Vec::new();
        let read = |file: std::fs::File| file.take(SNIFFED_BYTES).read_to_end(&mut start);
        let readable = path.is_file() && std::fs::File::open(path).and_then(read).is_ok();
        if self.solid.is_empty() && readable && Sprite::recognizes(&start) {
            return Ok(Content::Sprite(Sprite::load(path)?));
        }
        self.level(path).map(Content::Level)
    }
}

pub fn warn(warnings: &[Warning]) {
    let others = warnings.iter().filter(|warning| warning.kind != WarningKind::GuessedSolid);
    others.for_each(|warning| output::note(format_args!("warning: {warning}")));
}

pub fn warn_of_level(level: &Level) {
    warn(level.warnings());
    let guesses = level.warnings().iter().filter(|it| it.kind == WarningKind::GuessedSolid);
    guesses.for_each(|guess| warn_of_guess(guess, level));
}

/// The loader shows `solid` as programs write it, and this adds the same as options for a shell.
pub fn warn_of_guess(guess: &Warning, level: &Level) {
    let option = |name: &String| {
        let is_bare =
            name.chars().all(|it| it.is_alphanumeric() || "/_:.".contains(it)) && !name.is_empty();
        let quoted =
            if is_bare { name.clone() } else { format!("'{}'", name.replace('\'', r"'\''")) };
        format!("--solid{}{quoted}", if name.starts_with('-') { '=' } else { ' ' })
    };
    let options: Vec<String> = level.solid().iter().map(option).collect();
    output::note(format_args!(
        "warning: {}: {guess}\n  for this command: {}",
        guess.kind,
        options.join(" ")
    ));
}
