//! A level in a world.

use std::collections::HashMap;

use carom::{Handle, World};

use crate::object::Object;

/// The bodies that one level added to a world.
#[derive(Clone, Debug)]
pub struct Room {
    bodies: Vec<Handle>,
    objects: Vec<Object>,
    indexes: HashMap<Handle, usize>,
}

impl Room {
    pub(crate) fn add<T>(
        objects: &[Object],
        world: &mut World<T>,
        data: impl FnMut(&Object) -> T,
    ) -> carom::Result<Self> {
        // Shapes and places were checked on loading, so once the layers exist nothing can fail.
        world.create_layers(objects.iter().map(Object::layer))?;
        let data: Vec<T> = objects.iter().map(data).collect();
        let add = |(object, data): (&Object, T)| {
            let body = object.body();
            if object.is_solid() { world.add_solid(body, data) } else { world.add(body, data) }
        };
        let bodies = objects.iter().zip(data).map(add).collect::<carom::Result<Vec<_>>>()?;
        let indexes = bodies.iter().copied().zip(0..).collect();
        Ok(Self { bodies, objects: objects.to_vec(), indexes })
    }

    /// Every body that it added, alive or not, in the order of [`Level::objects`](crate::Level::objects).
    pub fn bodies(&self) -> &[Handle] {
        &self.bodies
    }

    /// Those whose object has this name, class, id or tag.
    pub fn find(&self, name: &str) -> Vec<Handle> {
        let all = self.bodies.iter().zip(&self.objects);
        all.filter(|(_, object)| object.is_named(name)).map(|(body, _)| *body).collect()
    }

    /// The object that a body was made from, if the body is one of these.
    pub fn object(&self, body: Handle) -> Option<&Object> {
        self.indexes.get(&body).map(|index| &self.objects[*index])
    }

    /// Removes those of its bodies that are still alive. For another world it is an error.
    pub fn remove<T>(&self, world: &mut World<T>) -> carom::Result<()> {
        self.bodies.iter().try_for_each(|body| world.remove(*body).map(drop))
    }
}
