//! Layers: named groups of bodies, and sets of them.

use std::borrow::Cow;
use std::ops::{BitOr, BitOrAssign};
use std::sync::Arc;

use crate::broad::LayerFilter;
use crate::error::{Error, ErrorKind, Result};

const MAX_LAYERS: usize = 64;
pub(crate) const DEFAULT_LAYER: &str = "default";

/// One of a world's layers. Each body is on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias("collision_layer", "category"))]
pub struct Layer(pub(crate) u8);

/// Any mix of layers and [`SOLIDS`], joined with `|`.
///
/// ```
/// let mut world = carom::World::<()>::new();
/// let crates = world.layer("crate")?;
/// let blockers = carom::SOLIDS | crates;
/// assert!(blockers.has_solids() && blockers.contains(crates));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias("collision_mask", "InteractionGroups", "filter"))]
pub struct Layers(pub(crate) LayerFilter);

/// Every solid, whatever its layer.
pub const SOLIDS: Layers = Layers(LayerFilter { layers: 0, solids: true });

impl Layers {
    /// Matches nothing.
    pub const NONE: Self = Self(LayerFilter { layers: 0, solids: false });
    /// Matches every body.
    pub const ALL: Self = Self(LayerFilter::ALL);

    /// Whether `layer` is in the set.
    pub fn contains(self, layer: Layer) -> bool {
        self.0.layers >> layer.0 & 1 != 0
    }

    /// Whether [`SOLIDS`] is in the set.
    pub fn has_solids(self) -> bool {
        self.0.solids
    }
}

impl From<Layer> for Layers {
    #[inline]
    fn from(layer: Layer) -> Self {
        Self(LayerFilter { layers: 1 << layer.0, solids: false })
    }
}

impl<const N: usize> From<[Layer; N]> for Layers {
    fn from(layers: [Layer; N]) -> Self {
        layers.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl<L: Into<Layers>> BitOr<L> for Layers {
    type Output = Self;
    #[inline]
    fn bitor(self, other: L) -> Self {
        let (a, b) = (self.0, other.into().0);
        Self(LayerFilter { layers: a.layers | b.layers, solids: a.solids | b.solids })
    }
}

impl<L: Into<Layers>> BitOr<L> for Layer {
    type Output = Layers;
    #[inline]
    fn bitor(self, other: L) -> Layers {
        Layers::from(self) | other
    }
}

impl<L: Into<Layers>> BitOrAssign<L> for Layers {
    fn bitor_assign(&mut self, other: L) {
        *self = *self | other;
    }
}

/// A layer, given as a [`Layer`] or by a name that is created if need be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerName(LayerKey);

#[derive(Clone, Debug, PartialEq, Eq)]
enum LayerKey {
    Known(Layer),
    Named(Cow<'static, str>),
}

impl LayerName {
    pub(crate) const DEFAULT: Self = Self(LayerKey::Named(Cow::Borrowed(DEFAULT_LAYER)));
}

impl From<Layer> for LayerName {
    fn from(layer: Layer) -> Self {
        Self(LayerKey::Known(layer))
    }
}

impl From<&str> for LayerName {
    fn from(name: &str) -> Self {
        name.to_owned().into()
    }
}

impl From<String> for LayerName {
    fn from(name: String) -> Self {
        Self(LayerKey::Named(name.into()))
    }
}

/// Creates layers for a body that is being added, in [`World::add_with`](crate::World::add_with).
#[derive(Debug)]
pub struct LayerCreator<'w>(pub(crate) &'w mut LayerTable);

impl LayerCreator<'_> {
    /// The layers with these names, which are created if need be.
    pub fn create(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Layers> {
        self.0.create_all(names)
    }
}

/// The names of a world's layers.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LayerTable {
    /// Shared, so that a snapshot copies no strings.
    pub names: Arc<Vec<String>>,
    /// Whether new names are refused.
    pub is_closed: bool,
}

impl LayerTable {
    pub fn closed(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut table = Self::default();
        table.create_all(names)?;
        Ok(Self { is_closed: true, ..table })
    }

    pub fn name(&self, layer: Layer) -> Option<&str> {
        self.names.get(usize::from(layer.0)).map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Layer, &str)> {
        self.names.iter().zip(0..).map(|(name, index)| (Layer(index), name.as_str()))
    }

    fn find(&self, name: &str) -> Result<Option<Layer>> {
        let found = self.iter().find(|(_, known)| *known == name).map(|(layer, _)| layer);
        if found.is_none() && self.is_closed && name != DEFAULT_LAYER {
            let message = format!("there is no layer {name:?}; this world has {:?}", self.names);
            return Err(Error::new(ErrorKind::UnknownLayer, message));
        }
        Ok(found)
    }

    pub fn find_all(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Layers> {
        names.into_iter().try_fold(Layers::NONE, |layers, name| {
            Ok(self.find(name.as_ref())?.map_or(layers, |layer| layers | layer))
        })
    }

    pub fn create(&mut self, name: &str) -> Result<Layer> {
        if let Some(layer) = self.find(name)? {
            return Ok(layer);
        }
        if self.names.len() == MAX_LAYERS {
            let message = format!("no room for layer {name:?}: a world has at most {MAX_LAYERS}");
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        Arc::make_mut(&mut self.names).push(name.to_owned());
        Ok(Layer(self.names.len() as u8 - 1))
    }

    pub fn create_all(
        &mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Layers> {
        let mut grown = self.clone();
        let mut layers = Layers::NONE;
        for name in names {
            layers |= grown.create(name.as_ref())?;
        }
        *self = grown;
        Ok(layers)
    }

    /// The layer that `name` stands for, if there is one.
    pub fn look_up(&self, name: &LayerName) -> Result<Option<Layer>> {
        match &name.0 {
            LayerKey::Named(name) => self.find(name),
            LayerKey::Known(layer) => Ok(self.name(*layer).map(|_| *layer)),
        }
    }

    /// The layer that `name` stands for, created if need be.
    pub fn resolve(&mut self, name: &LayerName) -> Result<Layer> {
        match &name.0 {
            LayerKey::Named(name) => self.create(name),
            LayerKey::Known(layer) if self.name(*layer).is_some() => Ok(*layer),
            LayerKey::Known(layer) => {
                let message = format!("{layer:?} is not one of this world's layers");
                Err(Error::new(ErrorKind::UnknownLayer, message))
            }
        }
    }
}
