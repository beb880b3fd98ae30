//! What becomes of each cell and object: a solid, a plain body, or nothing.

mod guess;
mod names;
mod table;
mod words;

use std::rc::Rc;

use carom::Vec2;
use guess::Context;
use names::Address;
pub use words::{is_about_collision, words};

use crate::draft::{Draft, Item, Label, Layer, Piece, Role};
use crate::error::Result;
use crate::options::Options;
use crate::report::{Outcome, WarningKind};

/// The pieces of an item that share a label, and so a fate.
pub struct Subject<'a> {
    /// Its item's index in the layer.
    pub index: usize,
    pub item: &'a Item,
    pub pieces: &'a [Piece],
    /// That of the pieces, if they have one, and then the item's.
    pub labels: Vec<&'a Label>,
    pub one_way: Option<Vec2>,
    from_table: bool,
}

pub struct Ruling<'a> {
    pub subject: Subject<'a>,
    pub outcome: Outcome,
    pub reason: String,
    /// The world's layer for its body.
    pub layer: &'a str,
}

/// With its reason.
enum Verdict {
    Solid(String),
    /// Not solid, but worth a body even if it is a tile.
    Passable(String),
    Free(String),
}

/// Checks the options against the file, and puts in the shapes that they give.
pub fn prepare(draft: &mut Draft, options: &Options) -> Result<()> {
    names::check(draft, options)?;
    let mut warnings = Vec::new();
    for layer in &mut draft.layers {
        let address = Address::of(layer);
        table::apply(layer, &address, options)?;
        if options.solid.as_ref().is_some_and(|solid| address.find(solid, &[]).is_some()) {
            let name = layer.name();
            if layer.role == Role::Backdrop {
                warnings.push(format!("layer {name:?} is an image, which gives no collision"));
            } else if layer.parallax {
                warnings.push(format!(
                    "layer {name:?} scrolls with parallax, but its collision does not"
                ));
            }
        }
    }
    warnings.into_iter().for_each(|message| draft.warn(WarningKind::Unsupported, message, None));
    Ok(())
}

/// The rulings on each layer's subjects.
pub fn decide<'a>(draft: &'a Draft, options: &'a Options) -> Vec<Vec<Ruling<'a>>> {
    let subjects: Vec<_> = draft.layers.iter().map(|layer| subjects(layer, options)).collect();
    let layers = || draft.layers.iter().zip(&subjects);
    let verdicts = match &options.solid {
        Some(solid) => layers().map(|(layer, subjects)| as_named(layer, subjects, solid)).collect(),
        None => {
            let guesses = layers().map(|(layer, subjects)| {
                let context = Context::new(layer, subjects);
                subjects.iter().map(|subject| context.guess(subject)).collect()
            });
            guess::settle(draft, &subjects, guesses.collect())
        }
    };
    let all = draft.layers.iter().zip(subjects).zip(verdicts);
    all.map(|((layer, subjects), verdicts)| {
        let address = Address::of(layer);
        let pairs = subjects.into_iter().zip(verdicts);
        pairs.map(|(subject, verdict)| rule(layer, &address, subject, verdict, options)).collect()
    })
    .collect()
}

fn subjects<'a>(layer: &'a Layer, options: &Options) -> Vec<Subject<'a>> {
    let address = Address::of(layer);
    let inherited = layer.labels.iter().find_map(|label| words::one_way(label)).flatten();
    let alike = |a: &Piece, b: &Piece| {
        a.one_way == b.one_way
            && a.label.as_ref().map(Rc::as_ptr) == b.label.as_ref().map(Rc::as_ptr)
    };
    let mut subjects = Vec::new();
    for (index, item) in layer.items.iter().enumerate() {
        let from_table = address.look_up(&options.shapes, &[&item.label], true).is_some();
        for pieces in item.pieces.chunk_by(alike) {
            let labels: Vec<&Label> =
                pieces[0].label.iter().chain([&item.label]).map(|it| &**it).collect();
            let one_way = match labels.iter().find_map(|label| words::one_way(label)) {
                _ if pieces[0].one_way.is_some() => pieces[0].one_way,
                // A tile's facing turns over with its picture.
                Some(own) => own.and_then(|facing| item.view.vector(facing).normalized()),
                None => inherited,
            };
            subjects.push(Subject { index, item, pieces, labels, one_way, from_table });
        }
    }
    subjects
}

fn as_named(layer: &Layer, subjects: &[Subject<'_>], solid: &[String]) -> Vec<Verdict> {
    let (address, context) = (Address::of(layer), Context::new(layer, &[]));
    let verdict = |subject: &Subject<'_>| match address.find(solid, &subject.labels) {
        Some(name) => Verdict::Solid(format!("`solid` names {name:?}")),
        None if context.passable(subject).is_some() => Verdict::Passable(UNNAMED.into()),
        None => Verdict::Free(UNNAMED.into()),
    };
    subjects.iter().map(verdict).collect()
}

const UNNAMED: &str = "`solid` does not name it";

fn rule<'a>(
    layer: &'a Layer,
    address: &Address,
    subject: Subject<'a>,
    verdict: Verdict,
    options: &'a Options,
) -> Ruling<'a> {
    let moved = address.look_up(&options.layers, &subject.labels, false);
    let is_picture = matches!(layer.role, Role::Tiles | Role::Art);
    let (outcome, reason) = match verdict {
        Verdict::Solid(reason) if subject.one_way.is_some() => (Outcome::OneWay, reason),
        Verdict::Solid(reason) => (Outcome::Solid, reason),
        Verdict::Free(reason) if is_picture && moved.is_none() && !subject.from_table => {
            (Outcome::Ignored, reason)
        }
        Verdict::Passable(reason) | Verdict::Free(reason) => (Outcome::Plain, reason),
    };
    let name = moved.map_or(layer.name(), String::as_str);
    Ruling { subject, outcome, reason, layer: if name.is_empty() { "default" } else { name } }
}
