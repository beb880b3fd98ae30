//! Collision filtering: which layers a query sees.

/// The layer and solidity of a body, which a [`LayerFilter`] tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FilterData {
    /// Below 64.
    pub layer: u8,
    pub solid: bool,
}

/// The bodies on some layers, and perhaps the solids of every layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayerFilter {
    /// One bit a layer.
    pub layers: u64,
    pub solids: bool,
}

impl LayerFilter {
    pub const ALL: Self = Self { layers: u64::MAX, solids: true };

    #[inline]
    pub fn matches(self, data: FilterData) -> bool {
        (self.layers >> data.layer & 1 != 0) | (self.solids & data.solid)
    }
}
