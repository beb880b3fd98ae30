//! Worlds, bodies and layers on the wire.

use std::cell::RefCell;
use std::ops::Deref;

use carom::{BodyRef, Handle, Hit, Layers, SOLIDS, Tile, World};

use super::tile_cache::{CachedTile, TileCache};
use crate::retained::Retained;
use crate::wire::{CallError, Decode, Encode, Input, Output, Result};

const LOST: &str = "this world is lost, because a call on it ran out of memory or met a fault; \
    make a new world, into which any snapshot can be restored";

/// A world, and the tiles that its hits have named.
pub struct RetainedWorld {
    pub world: RefCell<World>,
    pub tiles: RefCell<TileCache>,
}

/// A world that no call has left half changed.
pub struct WorldArg(Retained<RetainedWorld>);

/// As a result, a hit in a world.
pub type BodyHit = (Hit<Handle>, CachedTile);

impl WorldArg {
    pub fn name_tile(&self, tile: Option<&Tile>) -> CachedTile {
        self.0.tiles.borrow_mut().name(tile)
    }

    /// Call this only once nothing can fail: see [`CachedTile`].
    pub fn with_tile(&self, hit: Hit<Handle>) -> BodyHit {
        (hit, self.name_tile(hit.tile(&self.borrow())))
    }
}

impl Deref for WorldArg {
    type Target = RefCell<World>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0.world
    }
}

impl Decode<'_> for WorldArg {
    #[inline]
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let world = Self(input.read()?);
        // A trap does not unwind, so it leaves borrowed the world that it interrupted.
        let is_lost = world.try_borrow_mut().is_err() || world.0.tiles.try_borrow_mut().is_err();
        if is_lost { Err(CallError(LOST.into())) } else { Ok(world) }
    }
}

/// A handle as JavaScript holds it: its index, and the high half of its bits.
pub type PackedHandle = [u32; 2];

#[inline]
pub fn handle(world: &World, [index, generation]: PackedHandle) -> Handle {
    world.handle_from_bits(u64::from(generation) << 32 | u64::from(index))
}

pub fn handles(world: &World, keys: &[PackedHandle]) -> Vec<Handle> {
    keys.iter().map(|&key| handle(world, key)).collect()
}

impl<'a> Decode<'a> for &'a [PackedHandle] {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        Ok(bytemuck::cast_slice(input.bytes()))
    }
}

/// A living body is known by its index alone.
impl Encode for Handle {
    fn encode(self, output: &mut Output) {
        output.write(self.index());
    }
}

/// As a result, the whole [`PackedHandle`] of a body that is new, or may be dead.
pub struct FullHandle(pub Handle);

impl Encode for FullHandle {
    fn encode(self, output: &mut Output) {
        output.write((self.0.index(), self.0.to_bits() >> 32));
    }
}

/// A body with its world.
pub struct BodyArg {
    pub world: WorldArg,
    pub handle: Handle,
}

impl BodyArg {
    pub fn read<R>(&self, read: impl FnOnce(BodyRef<'_, ()>) -> R) -> Result<R> {
        Ok(read(self.world.borrow().body(self.handle)?))
    }

    pub fn edit<R>(&self, edit: impl FnOnce(&mut World, Handle) -> R) -> R {
        edit(&mut self.world.borrow_mut(), self.handle)
    }
}

impl Decode<'_> for BodyArg {
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        let (world, index, generation): (WorldArg, u32, u32) = input.read()?;
        let handle = handle(&world.borrow(), [index, generation]);
        Ok(Self { world, handle })
    }
}

/// Some layers by name.
pub struct LayerSelection<'a> {
    pub others: Layers,
    pub names: Vec<&'a str>,
}

impl LayerSelection<'_> {
    pub fn find(&self, world: &World) -> Result<Layers> {
        Ok(self.others | world.find_layers(&self.names)?)
    }

    pub fn create(&self, world: &mut World) -> Result<Layers> {
        Ok(self.others | world.create_layers(&self.names)?)
    }
}

impl<'a> Decode<'a> for LayerSelection<'a> {
    fn decode(input: &mut Input<'a>) -> Result<Self> {
        let others = [Layers::NONE, SOLIDS, Layers::ALL][input.read::<usize>()?];
        Ok(Self { others, names: input.read()? })
    }
}

/// Whether `layers` has the solids, and the names of the rest.
pub fn layer_names(world: &World, layers: Layers) -> (bool, Vec<String>) {
    let named = world.layers().filter(|(layer, _)| layers.contains(*layer));
    (layers.has_solids(), named.map(|(_, name)| name.to_owned()).collect())
}

impl<B: Encode> Encode for Hit<B> {
    fn encode(self, output: &mut Output) {
        let Self { fraction, normal, point, started_inside, body, cell, .. } = self;
        output.write((fraction, normal, point, started_inside, body, cell));
    }
}
