//! The unit that is solid or not: an object, a kind of cell, or some of a tile's shapes.

use std::rc::Rc;

use carom::Vec2;

use super::names::{LayerPath, NameTarget};
use super::properties;
use crate::options::Options;
use crate::raw::{Item, Label, Layer, RawShape};

/// The pieces of an item that share a label and a facing.
pub struct Part<'a> {
    /// Its item's index in the layer.
    pub index: usize,
    pub item: &'a Item,
    pub pieces: &'a [RawShape],
    /// That of the pieces, if they have one, and then the item's.
    pub labels: Vec<&'a Label>,
    pub one_way: Option<Vec2>,
    /// The option `shapes` gave it its shape.
    pub overridden: bool,
}

impl<'a> Part<'a> {
    pub fn all_of(layer: &'a Layer, options: &Options) -> Vec<Self> {
        let path = LayerPath::of(layer);
        let inherited = layer.labels.iter().find_map(|label| properties::one_way(label)).flatten();
        let alike = |a: &RawShape, b: &RawShape| {
            a.one_way == b.one_way
                && a.label.as_ref().map(Rc::as_ptr) == b.label.as_ref().map(Rc::as_ptr)
        };
        let mut parts = Vec::new();
        for (index, item) in layer.items.iter().enumerate() {
            let target = NameTarget { labels: &[&item.label], id: item.id.as_ref() };
            let overridden = path.look_up(&options.shapes, target, true).is_some();
            for pieces in item.pieces.chunk_by(alike) {
                let labels: Vec<&Label> =
                    pieces[0].label.iter().chain([&item.label]).map(|it| &**it).collect();
                let one_way = match labels.iter().find_map(|label| properties::one_way(label)) {
                    _ if pieces[0].one_way.is_some() => pieces[0].one_way,
                    // A tile's facing turns over with its picture.
                    Some(own) => own.and_then(|facing| item.view.vector(facing).normalized()),
                    None => inherited,
                };
                parts.push(Self { index, item, pieces, labels, one_way, overridden });
            }
        }
        parts
    }

    pub fn target(&self) -> NameTarget<'_> {
        NameTarget { labels: &self.labels, id: self.item.id.as_ref() }
    }

    pub fn selectors(&self) -> impl Iterator<Item = &'a String> {
        self.labels.iter().flat_map(|label| label.selectors())
    }

    /// Its classes, names and tags.
    pub fn names(&self) -> impl Iterator<Item = &'a String> {
        self.labels.iter().flat_map(|label| label.names())
    }
}

pub enum Solidity {
    Solid,
    /// Not solid, but worth a body even if it is a tile: a ladder, water, a coin.
    Passable,
    Free,
}

/// Whether a part is solid, and why.
pub struct SolidityChoice {
    pub solidity: Solidity,
    pub reason: String,
    /// The file does not settle it.
    pub guessed: bool,
}

impl SolidityChoice {
    pub fn sure(solidity: Solidity, reason: impl Into<String>) -> Self {
        Self { solidity, reason: reason.into(), guessed: false }
    }

    pub fn guess(solidity: Solidity, reason: impl Into<String>) -> Self {
        Self::sure(solidity, reason).guessed_if(true)
    }

    pub fn guessed_if(self, guessed: bool) -> Self {
        Self { guessed: self.guessed || guessed, ..self }
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.solidity, Solidity::Solid)
    }
}
