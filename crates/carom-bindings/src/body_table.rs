//! The table from a world's handles to the objects that stand for its bodies in another language.
//!
//! A binding gives each body one object, which outlives the body: the frame's events may still name
//! it, and a restore may bring it back. A handle cannot do this alone, because the core issues the
//! same handles again after a restore.
//!
//! The table never makes or drops an object, since either may run the game's code. Those that it lets
//! go are returned, for the binding to drop once the world is no longer borrowed.

use std::collections::BTreeMap;

use carom::{BodyRef, Handle, Result, Snapshot, World};

/// One object `O` for each living body of a world, and for each that was removed in this frame.
#[derive(Debug)]
pub struct BodyTable<O> {
    /// By [`Handle::index`].
    living: Vec<Option<(Handle, O)>>,
    removed: BTreeMap<Handle, O>,
}

impl<O> Default for BodyTable<O> {
    fn default() -> Self {
        Self { living: Vec::new(), removed: BTreeMap::new() }
    }
}

impl<O> BodyTable<O> {
    /// The object of a living body.
    #[inline]
    pub fn living(&self, handle: Handle) -> Option<&O> {
        let (own, object) = self.living.get(handle.index())?.as_ref()?;
        (*own == handle).then_some(object)
    }

    /// The object of a body that is alive, or that this frame's events may name.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&O> {
        self.living(handle).or_else(|| self.removed.get(&handle))
    }

    /// The living bodies, in the order of [`World::bodies`] and [`Snapshot::data`].
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &O)> {
        self.living.iter().flatten().map(|(handle, object)| (*handle, object))
    }

    /// The removed bodies that this frame's events may name.
    pub fn iter_removed(&self) -> impl Iterator<Item = (Handle, &O)> {
        self.removed.iter().map(|(handle, object)| (*handle, object))
    }

    /// Records the object of a body that has just been added.
    pub fn insert(&mut self, handle: Handle, object: O) {
        if self.living.len() <= handle.index() {
            self.living.resize_with(handle.index() + 1, || None);
        }
        self.living[handle.index()] = Some((handle, object));
    }

    /// Removes a body from the world. Its object is kept until [`Self::end_frame`] if an event may
    /// name it, and otherwise returned. A body that is already removed gives `None`.
    pub fn remove<T>(&mut self, world: &mut World<T>, handle: Handle) -> Result<Option<O>> {
        let may_have_events = world.is_watching();
        world.remove(handle)?;
        let entry = self.living.get_mut(handle.index());
        let object = entry.and_then(|entry| entry.take_if(|(own, _)| *own == handle));
        Ok(match object {
            Some((_, object)) if may_have_events => self.removed.insert(handle, object),
            _ => object.map(|(_, object)| object),
        })
    }

    /// Call once the frame's events have their objects. Gives those of the removed bodies.
    pub fn end_frame(&mut self) -> impl Iterator<Item = O> + use<O> {
        std::mem::take(&mut self.removed).into_values()
    }

    /// The object that a snapshot's body takes over if the snapshot has none of this world's for it,
    /// as when it comes from bytes: that of the living body with the same [`Handle::to_bits`].
    pub fn with_id<T>(&self, world: &World<T>, id: u64) -> Option<&O> {
        self.living(world.handle_from_bits(id))
    }

    /// Restores the world, and gives the table as it was.
    ///
    /// `objects` has one for each of the snapshot's bodies, in order, and `removed` is what
    /// [`Self::iter_removed`] gave when it was taken. Before the world changes, `on_death` is called
    /// for each living object that is not, by `is_same`, the new one for its handle.
    pub fn restore<T: Clone>(
        &mut self,
        (world, snapshot): (&mut World<T>, &Snapshot<T>),
        objects: impl IntoIterator<Item = O>,
        removed: impl IntoIterator<Item = (Handle, O)>,
        is_same: impl Fn(&O, &O) -> bool,
        mut on_death: impl FnMut(&O, BodyRef<'_, T>),
    ) -> Self {
        let mut next = Self { living: Vec::new(), removed: removed.into_iter().collect() };
        for ((id, _), object) in snapshot.data().zip(objects) {
            next.insert(world.handle_from_bits(id), object);
        }
        for ((handle, object), body) in self.iter().zip(world.bodies()) {
            if !next.living(handle).is_some_and(|successor| is_same(object, successor)) {
                on_death(object, body);
            }
        }
        world.restore(snapshot);
        std::mem::replace(self, next)
    }
}

#[cfg(test)]
mod tests {
    use carom::{Circle, Watch};

    use super::*;

    fn add(world: &mut World, table: &mut BodyTable<&'static str>, name: &'static str) -> Handle {
        let handle = world.add(Circle::new(0.0, 0.0, 1.0).unwrap(), ()).unwrap();
        table.insert(handle, name);
        handle
    }

    #[test]
    fn a_removed_object_is_kept_for_as_long_as_an_event_may_name_it() {
        let (mut world, mut table) = (World::new(), BodyTable::default());
        let unwatched = add(&mut world, &mut table, "unwatched");
        assert_eq!(table.remove(&mut world, unwatched), Ok(Some("unwatched")));

        world.watch("default", "default", Watch::new()).unwrap();
        let watched = add(&mut world, &mut table, "watched");
        assert_eq!(table.remove(&mut world, watched), Ok(None));
        let heir = add(&mut world, &mut table, "heir");
        assert_eq!(table.remove(&mut world, watched), Ok(None));
        assert_eq!((table.get(watched), table.living(watched)), (Some(&"watched"), None));
        assert_eq!(table.end_frame().collect::<Vec<_>>(), ["watched"]);
        assert_eq!((table.get(watched), table.get(heir)), (None, Some(&"heir")));
    }

    #[test]
    fn a_restore_ends_an_object_whose_handle_goes_to_another() {
        let (mut world, mut table) = (World::new(), BodyTable::default());
        add(&mut world, &mut table, "kept");
        let earlier = world.snapshot();
        let handle = add(&mut world, &mut table, "first");
        let later = world.snapshot();
        let mut deaths = Vec::new();
        let mut restore = |world: &mut World, table: &mut BodyTable<_>, saved, objects: &[_]| {
            let on_death = |object: &&'static str, _: BodyRef<()>| deaths.push(*object);
            table.restore((world, saved), objects.to_vec(), [], PartialEq::eq, on_death);
        };
        restore(&mut world, &mut table, &earlier, &["kept"]);
        assert_eq!(add(&mut world, &mut table, "second"), handle);
        restore(&mut world, &mut table, &later, &["kept", "first"]);
        assert_eq!(deaths, ["first", "second"]);
        assert_eq!(table.with_id(&world, handle.to_bits()), Some(&"first"));
    }
}
