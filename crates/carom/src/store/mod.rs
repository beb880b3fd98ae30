//! Body storage: slots, layers, the broad phase over them, and a journal of the frame's changes.
//!
//! It knows none of the features above it. A feature keeps its own state, by slot.

mod bodies;
mod body;
mod contacts;
mod copy;
mod journal;
mod layers;
mod obstacles;
mod path_spans;
mod paths;
mod records;
mod turns;

pub(crate) use bodies::Store;
pub use body::{Body, BodyKind};
pub(crate) use journal::{
    Change, ColliderState, ContactRecord, HitRecord, JournalEntry, PriorState, TurnRecord,
};
pub(crate) use layers::LayerTable;
pub use layers::{Layer, LayerCreator, LayerName, Layers, SOLIDS};
pub(crate) use obstacles::{FilteredBodies, OneBody};
pub(crate) use path_spans::{PathSpan, visit_spans};
pub(crate) use paths::{BodyPath, PathKind, PathSegment, Paths};
pub(crate) use records::{BodyState, Collider, ShapeClass, SlotHeader};
