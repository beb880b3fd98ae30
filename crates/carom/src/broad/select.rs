//! What a search may ask for.

/// What the index knows of a body besides its bounds.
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
    pub fn matches(self, tag: FilterData) -> bool {
        (self.layers >> tag.layer & 1 != 0) | (self.solids & tag.solid)
    }
}
