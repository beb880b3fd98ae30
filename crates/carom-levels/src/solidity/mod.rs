//! What becomes of each cell and object: a solid, a plain body, or nothing.

mod evidence;
mod infer;
mod names;
mod part;
mod properties;
mod shape_overrides;
mod suggest;
mod words;

use evidence::LayerEvidence;
pub use names::EXCEPT;
use names::{LayerPath, NameTarget};
use part::{Part, Solidity, SolidityChoice};
pub use properties::is_about_collision;
pub use words::words;

use crate::error::Result;
use crate::options::Options;
use crate::raw::{Layer, LayerKind, RawLevel};
use crate::report::{Outcome, WarningKind};

/// A part, and what becomes of it.
pub struct Classified<'a> {
    pub part: Part<'a>,
    pub outcome: Outcome,
    pub reason: String,
    /// The world's layer for its body.
    pub layer: &'a str,
}

pub struct Classification<'a> {
    /// The parts of each layer.
    pub layers: Vec<Vec<Classified<'a>>>,
    /// The `solid` that was given, or one with the same result.
    pub solid: Vec<String>,
    /// The warning that something was guessed.
    pub guess: Option<String>,
}

/// Checks the options against the file, and puts in the shapes that they give.
pub fn prepare(raw: &mut RawLevel, options: &Options) -> Result<()> {
    names::check(raw, options)?;
    let mut warnings = Vec::new();
    for layer in &mut raw.layers {
        let path = LayerPath::of(layer);
        shape_overrides::apply(layer, &path, options)?;
        let named =
            options.solid.as_ref().and_then(|solid| path.in_solid(solid, NameTarget::default()));
        if named.is_some_and(|(_, is_solid)| is_solid) {
            let name = layer.name();
            if layer.role == LayerKind::Image {
                warnings.push(format!("layer {name:?} is an image, which gives no collision"));
            } else if layer.parallax {
                warnings.push(format!(
                    "layer {name:?} scrolls with parallax, but its collision does not"
                ));
            }
        }
    }
    warnings.into_iter().for_each(|message| raw.warn(WarningKind::Unsupported, message, None));
    Ok(())
}

pub fn classify<'a>(raw: &'a RawLevel, options: &'a Options) -> Classification<'a> {
    let parts: Vec<_> = raw.layers.iter().map(|layer| Part::all_of(layer, options)).collect();
    let (choices, solid, guess) = match &options.solid {
        Some(solid) => {
            let layers = raw.layers.iter().zip(&parts);
            (
                layers.map(|(layer, parts)| as_named(layer, parts, solid)).collect(),
                solid.clone(),
                None,
            )
        }
        None => {
            let choices = infer::choose(raw, &parts);
            let groups = suggest::groups(raw, &parts, &choices);
            let solid = suggest::solid(&groups);
            let guess = suggest::warning(&groups, &solid);
            (choices, solid, guess)
        }
    };
    let layers = raw.layers.iter().zip(parts).zip(choices).map(|((layer, parts), choices)| {
        let path = LayerPath::of(layer);
        let chosen = parts.into_iter().zip(choices);
        chosen.map(|(part, choice)| outcome(layer, &path, part, choice, options)).collect()
    });
    Classification { layers: layers.collect(), solid, guess }
}

fn as_named(layer: &Layer, parts: &[Part<'_>], solid: &[String]) -> Vec<SolidityChoice> {
    let (path, evidence) = (LayerPath::of(layer), LayerEvidence::new(layer, &[]));
    let choice = |part: &Part<'_>| {
        let free = || if evidence.is_passable(part) { Solidity::Passable } else { Solidity::Free };
        match path.in_solid(solid, part.target()) {
            Some((name, true)) => {
                SolidityChoice::sure(Solidity::Solid, format!("`solid` names {name:?}"))
            }
            Some((name, false)) => SolidityChoice::sure(free(), format!("`solid` has {name:?}")),
            None => SolidityChoice::sure(free(), "`solid` does not name it"),
        }
    };
    parts.iter().map(choice).collect()
}

fn outcome<'a>(
    layer: &'a Layer,
    path: &LayerPath,
    part: Part<'a>,
    SolidityChoice { solidity, reason, .. }: SolidityChoice,
    options: &'a Options,
) -> Classified<'a> {
    let moved = path.look_up(&options.layers, part.target(), false);
    let is_picture = matches!(layer.role, LayerKind::Tiles | LayerKind::Art);
    let outcome = match solidity {
        Solidity::Solid if part.one_way.is_some() => Outcome::OneWay,
        Solidity::Solid => Outcome::Solid,
        Solidity::Free if is_picture && moved.is_none() && !part.overridden => Outcome::Ignored,
        Solidity::Passable | Solidity::Free => Outcome::Plain,
    };
    let name = moved.map_or(layer.name(), String::as_str);
    Classified { part, outcome, reason, layer: if name.is_empty() { "default" } else { name } }
}
