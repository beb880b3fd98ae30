//! The plain structs and handles that many calls share.

use std::sync::LazyLock;

use carom::{Contact, Hit, Layer, Layers, Rect, SOLIDS, Vec2, World};

use crate::status::{Error, Result};

/// A set of bodies.
pub type CaromWorld = u64;
/// A body of a world, or of its clones. It is not destroyed but removed, and is then dead.
pub type CaromBody = u64;

/// A point or a vector.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CaromVec2 {
    pub x: f64,
    pub y: f64,
}

impl From<Vec2> for CaromVec2 {
    #[inline]
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<CaromVec2> for Vec2 {
    #[inline]
    fn from(CaromVec2 { x, y }: CaromVec2) -> Self {
        Self { x, y }
    }
}

impl CaromVec2 {
    /// A one-way direction, for which (0, 0) means none.
    pub(crate) fn facing(self) -> Option<Vec2> {
        (self != Self::default()).then(|| self.into())
    }
}

/// An axis-aligned box, by its top left corner and its size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromRect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl From<Rect> for CaromRect {
    fn from(rect: Rect) -> Self {
        Self { x: rect.x(), y: rect.y(), width: rect.width(), height: rect.height() }
    }
}

impl CaromRect {
    pub(crate) fn checked(self) -> Result<Rect> {
        Ok(Rect::new(self.x, self.y, self.width, self.height)?)
    }
}

/// A cell of a tile map, or a pixel of a mask.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromCell {
    pub column: i32,
    pub row: i32,
}

impl From<carom::Cell> for CaromCell {
    fn from((column, row): carom::Cell) -> Self {
        Self { column, row }
    }
}

/// Where a move or a ray first meets something.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromHit {
    /// The body that was hit, or 0 outside a world.
    pub body: CaromBody,
    /// How much of the move is made before the hit, from 0 to 1.
    pub fraction: f64,
    /// The unit vector from the thing hit toward the mover.
    pub normal: CaromVec2,
    pub point: CaromVec2,
    /// The cell that was hit, if `has_cell`: in a tile map.
    pub cell: CaromCell,
    pub has_cell: bool,
    /// Whether they overlapped before the move.
    pub started_inside: bool,
    pub reserved: [u64; 1],
}

impl CaromHit {
    #[inline]
    pub(crate) fn new<B>(hit: &Hit<B>, body: CaromBody) -> Self {
        Self {
            body,
            fraction: hit.fraction,
            normal: hit.normal.into(),
            point: hit.point.into(),
            cell: hit.cell.unwrap_or_default().into(),
            has_cell: hit.cell.is_some(),
            started_inside: hit.started_inside,
            reserved: [0],
        }
    }
}

/// How two shapes overlap. Moving the first by `normal * depth` parts them.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromContact {
    pub normal: CaromVec2,
    pub depth: f64,
    pub point: CaromVec2,
}

impl From<Contact> for CaromContact {
    fn from(found: Contact) -> Self {
        Self { normal: found.normal.into(), depth: found.depth, point: found.point.into() }
    }
}

/// A set of layers: the bits from `carom_layer`, and perhaps the solids of every layer. A bit that no
/// layer has matches nothing, so `~bit` is every other layer.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CaromLayers {
    pub bits: u64,
    pub solids: bool,
}

/// Every layer that a world can have, by its number.
static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let names = (0..64).map(|number| number.to_string());
    let world = World::<()>::with_layers(names).expect("a world has room for 64 layers");
    world.layers().map(|(layer, _)| layer).collect()
});

pub fn layer_bit(layer: Layer) -> u64 {
    1 << LAYERS.partition_point(|&earlier| earlier < layer)
}

impl From<Layers> for CaromLayers {
    fn from(layers: Layers) -> Self {
        let bits = LAYERS.iter().filter(|&&it| layers.contains(it)).map(|&it| layer_bit(it)).sum();
        Self { bits, solids: layers.has_solids() }
    }
}

impl From<CaromLayers> for Layers {
    #[inline]
    fn from(CaromLayers { mut bits, solids }: CaromLayers) -> Self {
        if bits == u64::MAX {
            return Self::ALL;
        }
        let mut layers = if solids { SOLIDS } else { Self::NONE };
        while bits != 0 {
            layers |= LAYERS[bits.trailing_zeros() as usize];
            bits &= bits - 1;
        }
        layers
    }
}

/// What a value of the enum `name` stands for. C may pass any number, so it comes as a `u32`.
#[inline]
pub fn choose<T, const N: usize>(number: u32, name: &str, choices: [(u32, T); N]) -> Result<T> {
    let chosen = choices.into_iter().find(|choice| choice.0 == number).map(|choice| choice.1);
    chosen.ok_or_else(|| Error::invalid(format_args!("{number} is no {name}")))
}
