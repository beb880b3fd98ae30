//! Watching layers, and ending the frame.

use super::World;
use crate::error::Result;
use crate::events::{Event, Watch, WatchStage, WatchState};
use crate::handle::Handle;
use crate::store::{LayerName, Layers};

impl<T> World<T> {
    /// Asks [`end_frame`](Self::end_frame) for the events between layers `a` and `b`, or within one
    /// layer. Watching the same two again changes the options.
    ///
    /// ```
    /// use carom::{Body, EventKind, Rect, Watch, World};
    ///
    /// let mut world = World::new();
    /// world.watch("bullet", "wire", Watch::new())?;
    /// world.add(Body::new(Rect::new(100.0, 0.0, 2.0, 50.0)?).layer("wire"), ())?;
    /// let bullet = world.add(Body::new(Rect::new(80.0, 20.0, 4.0, 4.0)?).layer("bullet"), ())?;
    ///
    /// world.move_and_stop(bullet, (60, 0))?;
    /// let kinds: Vec<_> = world.end_frame().iter().map(|event| event.kind).collect();
    /// assert_eq!(kinds, [EventKind::Enter, EventKind::Exit]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias("sensor", "trigger"))]
    pub fn watch(
        &mut self,
        a: impl Into<LayerName>,
        b: impl Into<LayerName>,
        options: Watch,
    ) -> Result<()> {
        let scene = &mut self.scene;
        let mut table = scene.store.layers.clone();
        let layers = (table.resolve(&a.into())?, table.resolve(&b.into())?);
        scene.store.layers = table;
        match self.events.watchers.iter_mut().find(|watcher| watcher.layers == layers) {
            Some(watcher) => {
                watcher.options = options;
                if watcher.stage == WatchStage::Ending {
                    watcher.stage = WatchStage::New;
                }
            }
            None => self.events.watchers.push(WatchState::new(layers, options)),
        }
        self.events.note_watched_layers(&mut scene.store);
        Ok(())
    }

    /// Ends a watch, and gives whether there was one. The next [`end_frame`](Self::end_frame) still
    /// gives an exit for each of its enters.
    pub fn unwatch(&mut self, a: impl Into<LayerName>, b: impl Into<LayerName>) -> Result<bool> {
        let table = &self.scene.store.layers;
        let layers = table.look_up(&a.into())?.zip(table.look_up(&b.into())?);
        let mut watchers = self.events.watchers.iter_mut();
        let found = watchers.find(|watcher| Some(watcher.layers) == layers);
        Ok(found.is_some_and(|watcher| {
            std::mem::replace(&mut watcher.stage, WatchStage::Ending) != WatchStage::Ending
        }))
    }

    /// Ends the frame and gives its events: higher priority first, then by fraction, then by handle.
    ///
    /// A world that watches must call it each frame, or it keeps its bodies' paths for ever.
    ///
    /// # Panics
    /// If the events do not fit in memory. [`try_end_frame_into`](Self::try_end_frame_into) returns
    /// an error instead.
    #[doc(alias("step", "collision_events"))]
    pub fn end_frame(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.end_frame_into(&mut events);
        events
    }

    /// [`end_frame`](Self::end_frame), replacing the contents of a buffer that the game keeps.
    pub fn end_frame_into(&mut self, events: &mut Vec<Event>) {
        self.try_end_frame_into(events).unwrap_or_else(|error| panic!("{error}"));
    }

    /// [`end_frame_into`](Self::end_frame_into), with an [`OutOfMemory`](crate::ErrorKind::OutOfMemory)
    /// error if so many bodies overlap that their events do not fit in memory.
    ///
    /// The frame has then not ended: part or remove the bodies, and end it again. Its swept moves so
    /// far count as teleports. If hitboxes were the cause, the strikes of one tick are lost.
    pub fn try_end_frame_into(&mut self, events: &mut Vec<Event>) -> Result<()> {
        Ok(self.events.end_frame(&mut self.scene, &mut self.combat, events)?)
    }

    /// Whether the next [`end_frame`](Self::end_frame) may have events. A game that wants a removed
    /// body's data in its events need keep it only while this is true, and only until then.
    pub fn is_watching(&self) -> bool {
        self.events.is_watching(&self.combat)
    }

    /// The bodies that overlap `zone` now, on the layers that are watched together with its own.
    pub fn inside(&self, zone: Handle) -> Result<Vec<Handle>> {
        let zone = self.body(zone)?;
        let mut partners = Layers::NONE;
        for watcher in
            self.events.watchers.iter().filter(|watcher| watcher.stage != WatchStage::Ending)
        {
            let (a, b) = watcher.layers;
            for (own, other) in [(a, b), (b, a)] {
                if own == zone.layer() && zone.enabled() {
                    partners |= other;
                }
            }
        }
        Ok(zone.overlapping().layers(partners).all())
    }

    /// Lets a zone that has fired its [`once`](Watch::once) fire again, for the next body to enter.
    pub fn rearm(&mut self, zone: Handle) -> Result<()> {
        self.scene.store.slot(zone)?;
        for watcher in &mut self.events.watchers {
            watcher.spent.remove(&zone.to_bits());
        }
        Ok(())
    }
}
