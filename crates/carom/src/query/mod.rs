//! Questions to a world. Each is narrowed with [`layers`](Query::layers) and
//! [`ignore`](Query::ignore), and then run with `first`, `all`, `any` or `fill`.
//!
//! ```
//! use carom::{Body, Circle, Rect, SOLIDS, World};
//!
//! let mut world = World::new();
//! let wall = world.add_solid(Rect::new(50.0, 0.0, 10.0, 100.0)?, ())?;
//! let guard = world.add(Body::new(Circle::new(0.0, 0.0, 8.0)?).position((20, 50)), ())?;
//!
//! assert_eq!(world.at_point((20, 50)).all(), [guard]);
//! assert_eq!(world.raycast((20, 50), (100, 0)).ignore(&[guard]).first().unwrap().body, wall);
//! assert!(!world.raycast((20, 50), (-100, 0)).layers(SOLIDS).any());
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! A query with a point or a vector that is not [valid](crate::Vec2::checked) finds nothing.

mod free_spot;
mod merge_boxes;
mod nearest;
mod occupancy;
mod one_way;
mod overlap;
mod ray;
mod raycast_many;
mod sweep;
mod visibility;

pub use crate::pairs::Pairs;
pub use free_spot::FreeSpot;
pub use nearest::Nearest;
pub use occupancy::Occupancy;
pub use one_way::OneWay;
pub use overlap::Overlap;
pub use raycast_many::Rays;
pub use sweep::Sweep;
pub use visibility::Visibility;

use crate::broad::LayerFilter;
use crate::handle::Handle;
use crate::ignore::Ignores;
use crate::narrow::Obstacles;
use crate::store::{FilteredBodies, Layers, Store};

/// A question that has not been run yet. `Q` is its kind.
#[derive(Clone, Copy)]
#[must_use = "a query does nothing until it is run with first, all, any or fill"]
pub struct Query<'w, Q> {
    store: &'w Store,
    wanted: LayerFilter,
    ignored: &'w [Handle],
    /// The body that asks, which never finds itself.
    querier: Option<u32>,
    one_way: OneWay,
    /// The querier's exceptions, if it has any.
    exceptions: Option<&'w Ignores>,
    is_valid: bool,
    kind: Q,
}

impl<'w, Q> Query<'w, Q> {
    #[inline]
    pub(crate) fn new(store: &'w Store, kind: Q, is_valid: bool) -> Self {
        Self {
            store,
            wanted: LayerFilter::ALL,
            ignored: &[],
            querier: None,
            exceptions: None,
            one_way: OneWay::Solid,
            is_valid,
            kind,
        }
    }

    /// Finds only bodies on these layers. A second call replaces the first.
    #[inline]
    pub fn layers(self, layers: impl Into<Layers>) -> Self {
        Self { wanted: layers.into().0, ..self }
    }

    /// Passes over these bodies. A second call replaces the first.
    #[inline]
    pub fn ignore(self, bodies: &'w [Handle]) -> Self {
        Self { ignored: bodies, ..self }
    }

    #[inline]
    pub(crate) fn with_exceptions(self, ignores: &'w Ignores) -> Self {
        let has_any = self.querier.is_some_and(|slot| self.store.state(slot).has_ignores);
        Self { exceptions: has_any.then_some(ignores), ..self }
    }

    /// The bodies to search: none, if the question holds a bad number.
    #[inline]
    fn select(&self) -> LayerFilter {
        if self.is_valid { self.wanted } else { LayerFilter::default() }
    }

    /// The pieces of the bodies to search.
    #[inline]
    fn obstacles(&self) -> impl Obstacles<'w> + '_ {
        let (skips, skips_one_way) = (|slot| self.skips(slot), self.one_way == OneWay::Skip);
        FilteredBodies { store: self.store, select: self.select(), skips, skips_one_way }
    }

    #[inline]
    fn skips(&self, slot: u32) -> bool {
        self.querier == Some(slot)
            || self.exceptions.zip(self.querier).is_some_and(|(all, own)| all.contains(own, slot))
            || self.ignored.iter().any(|&body| body.slot == slot && body == self.store.handle(slot))
    }
}
