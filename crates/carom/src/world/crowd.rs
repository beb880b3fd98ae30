//! Crowd separation.

use super::World;
use crate::crowd::separate;
use crate::error::Result;
use crate::math::check;
use crate::store::Layers;

impl<T> World<T> {
    /// Pushes the overlapping bodies on `layers` apart, by sweep, so never into their blockers.
    /// Solids stay where they are.
    ///
    /// At `strength` 1 a lone pair parts at once; less is softer. A dense crowd takes some frames.
    /// Gives the number of pairs that overlapped.
    pub fn separate(&mut self, layers: impl Into<Layers>, strength: f64) -> Result<usize> {
        let (layers, strength) = (layers.into(), check::between("strength", strength, 0.0, 1.0)?);
        let overlapping = self.pairs().within(layers).all();
        if !overlapping.is_empty() {
            separate(&mut self.scene, layers.0, &overlapping, strength);
        }
        Ok(overlapping.len())
    }
}
