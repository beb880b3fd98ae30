//! Setting a body's properties.

use super::World;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::math::{Vec2, check};
use crate::shape::{AsShape, Cell, Placed, Shape, Tile};
use crate::store::{LayerName, Layers};

impl<T> World<T> {
    /// Teleports a body: nothing on the way is touched.
    #[inline]
    #[doc(alias("teleport"))]
    pub fn set_position(&mut self, body: Handle, position: impl Into<Vec2>) -> Result<()> {
        let (slot, position) = (self.scene.store.slot(body)?, position.into().checked("position")?);
        self.scene.teleport(slot, position);
        Ok(())
    }

    /// Teleports each body to its position: all of them, or on an error none.
    pub fn set_positions(
        &mut self,
        bodies: &[Handle],
        positions: &[impl Into<Vec2> + Copy],
    ) -> Result<()> {
        self.check_each(bodies, positions, "positions")?;
        self.scene.teleport_each(bodies, positions);
        Ok(())
    }

    /// The position of each body.
    pub fn positions(&self, bodies: &[Handle]) -> Result<Vec<Vec2>> {
        let (store, mut positions) = (&self.scene.store, Vec::with_capacity(bodies.len()));
        for &body in bodies {
            positions.push(store.state(store.slot(body)?).position);
        }
        Ok(positions)
    }

    /// Checks that the bodies live, and that each has one good vector.
    pub(super) fn check_each(
        &self,
        bodies: &[Handle],
        vectors: &[impl Into<Vec2> + Copy],
        name: &str,
    ) -> Result<()> {
        if bodies.len() != vectors.len() {
            let (bodies, vectors) = (bodies.len(), vectors.len());
            return Err(Error::invalid(format_args!(
                "there are {bodies} bodies but {vectors} {name}"
            )));
        }
        // Short loops that only search are faster than one that could also complain.
        let store = &self.scene.store;
        let bad_body = bodies.iter().position(|&body| store.living(body).is_none());
        let before = &vectors[..bad_body.unwrap_or(vectors.len())];
        if let Some(index) = before.iter().position(|&vector| !vector.into().is_valid()) {
            vectors[index].into().checked(&format!("{name}[{index}]"))?;
        }
        bad_body.map_or(Ok(()), |index| Err(store.refuse(bodies[index])))
    }

    /// Sets a body's angle, as a teleport. [`turn_and_stop`](Self::turn_and_stop) is the swept turn.
    pub fn set_angle(&mut self, body: Handle, angle: f64) -> Result<()> {
        let (slot, angle) = (self.scene.store.slot(body)?, check::coordinate("angle", angle)?);
        self.scene.reshape(slot, |scene| scene.set_angle(slot, angle));
        Ok(())
    }

    /// Gives a body another shape. [`fits`](Self::fits) tells beforehand whether there is room.
    pub fn set_shape(&mut self, body: Handle, shape: impl Into<Shape>) -> Result<()> {
        let slot = self.scene.store.slot(body)?;
        self.scene.reshape(slot, |scene| {
            scene.store.reshape(slot, |collider| {
                collider.shape = shape.into();
                Ok(())
            })
        })
    }

    /// Fills or empties one cell of a body that is a tile map.
    pub fn set_tile(&mut self, body: Handle, cell: Cell, tile: Option<&Tile>) -> Result<()> {
        let slot = self.scene.store.slot(body)?;
        self.edit_shape(slot, "a tile map", |shape| match shape {
            Shape::TileMap(map) => Some(map.set(cell, tile)),
            _ => None,
        })
    }

    /// Clears the pixels of a body that is a mask, where `shape` lies in the world. Gives how many
    /// changed. See [`Mask::erase`](crate::Mask::erase).
    pub fn erase(&mut self, body: Handle, shape: &impl AsShape) -> Result<u64> {
        self.paint(body, shape.placed(), false)
    }

    /// Sets the pixels of a body that is a mask, where `shape` lies in the world. Gives how many
    /// changed. See [`Mask::fill`](crate::Mask::fill).
    pub fn fill(&mut self, body: Handle, shape: &impl AsShape) -> Result<u64> {
        self.paint(body, shape.placed(), true)
    }

    fn paint(&mut self, body: Handle, shape: Placed, value: bool) -> Result<u64> {
        let slot = self.scene.store.slot(body)?;
        let pose = self.scene.store.placed(slot).pose;
        self.edit_shape(slot, "a mask", |own| match own {
            Shape::Mask(mask) => Some(Ok(mask.paint(&pose, shape, value))),
            _ => None,
        })
    }

    /// `edit` gives `None` for a shape that is not of the `wanted` kind.
    fn edit_shape<R>(
        &mut self,
        slot: u32,
        wanted: &str,
        edit: impl FnOnce(&mut Shape) -> Option<Result<R>>,
    ) -> Result<R> {
        let store = &mut self.scene.store;
        let edited =
            store.reshape(slot, |collider| edit(&mut collider.shape).ok_or(None)?.map_err(Some));
        edited.map_err(|error| {
            error.unwrap_or_else(|| {
                Error::invalid(format_args!("{} is not {wanted}", store.describe(slot)))
            })
        })
    }

    /// Puts a body on another layer.
    pub fn set_layer(&mut self, body: Handle, layer: impl Into<LayerName>) -> Result<()> {
        let slot = self.scene.store.slot(body)?;
        let layer = self.scene.store.layers.resolve(&layer.into())?;
        self.scene.store.set_layer(slot, layer);
        Ok(())
    }

    /// Sets what blocks a body's moves.
    pub fn set_blocked_by(&mut self, body: Handle, layers: impl Into<Layers>) -> Result<()> {
        let (slot, select) = (self.scene.store.slot(body)? as usize, layers.into().0);
        self.scene.store.states[slot].is_blocked_by_solids = select.solids;
        self.scene.store.colliders[slot].blocked_by_layers = select.layers;
        Ok(())
    }

    /// Makes a body block from one side only, or with `None` from all sides.
    pub fn set_one_way(&mut self, body: Handle, facing: Option<Vec2>) -> Result<()> {
        let slot = self.scene.store.slot(body)?;
        let facing = facing.map(|facing| facing.checked_direction("one_way")).transpose()?;
        self.scene.store.set_facing(slot, facing);
        Ok(())
    }

    /// Switches a body on or off. Nothing finds a disabled body or is blocked by it. It can still be
    /// moved, and is blocked as before.
    pub fn set_enabled(&mut self, body: Handle, enabled: bool) -> Result<()> {
        self.scene.store.set_enabled(self.scene.store.slot(body)?, enabled);
        Ok(())
    }
}
