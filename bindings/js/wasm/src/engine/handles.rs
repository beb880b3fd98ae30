//! Worlds, bodies and layers on the wire.

use std::cell::RefCell;
use std::rc::Rc;

use carom::{BodyRef, Handle, Hit, Layers, SOLIDS, World};

use crate::wire::{Give, Input, Output, Result, Take};

pub type Shared = Rc<RefCell<World>>;

/// A handle as JavaScript holds it: its index, and the high half of its bits.
pub type Key = [u32; 2];

#[inline]
pub fn handle(world: &World, [index, generation]: Key) -> Handle {
    world.handle_from_bits(u64::from(generation) << 32 | u64::from(index))
}

pub fn handles(world: &World, keys: &[Key]) -> Vec<Handle> {
    keys.iter().map(|&key| handle(world, key)).collect()
}

impl<'a> Take<'a> for &'a [Key] {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        Ok(bytemuck::cast_slice(input.bytes()))
    }
}

/// A living body is known by its index alone.
impl Give for Handle {
    fn give(self, output: &mut Output) {
        output.give(self.index());
    }
}

/// As an answer, the whole [`Key`] of a body that is new, or may be dead.
pub struct Whole(pub Handle);

impl Give for Whole {
    fn give(self, output: &mut Output) {
        output.give((self.0.index(), self.0.to_bits() >> 32));
    }
}

/// A body with its world.
pub struct Member {
    pub world: Shared,
    pub handle: Handle,
}

impl Member {
    pub fn read<R>(&self, read: impl FnOnce(BodyRef<'_, ()>) -> R) -> Result<R> {
        Ok(read(self.world.borrow().body(self.handle)?))
    }

    pub fn edit<R>(&self, edit: impl FnOnce(&mut World, Handle) -> R) -> R {
        edit(&mut self.world.borrow_mut(), self.handle)
    }
}

impl Take<'_> for Member {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        let (world, index, generation): (Shared, u32, u32) = input.take()?;
        let handle = handle(&world.borrow(), [index, generation]);
        Ok(Self { world, handle })
    }
}

/// Some layers by name.
pub struct Selection<'a> {
    others: Layers,
    pub names: Vec<&'a str>,
}

impl Selection<'_> {
    pub fn find(&self, world: &World) -> Result<Layers> {
        Ok(self.others | world.find_layers(&self.names)?)
    }

    pub fn create(&self, world: &mut World) -> Result<Layers> {
        Ok(self.others | world.create_layers(&self.names)?)
    }
}

impl<'a> Take<'a> for Selection<'a> {
    fn take(input: &mut Input<'a>) -> Result<Self> {
        let others = [Layers::NONE, SOLIDS, Layers::ALL][input.take::<usize>()?];
        Ok(Self { others, names: input.take()? })
    }
}

impl<B: Give> Give for Hit<B> {
    fn give(self, output: &mut Output) {
        let Self { fraction, normal, point, started_inside, body, cell, .. } = self;
        output.give((fraction, normal, point, started_inside, body, cell));
    }
}
