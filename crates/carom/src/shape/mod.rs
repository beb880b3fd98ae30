//! What a shape is, and how it is validated.

mod convex;

pub use convex::Cell;
pub(crate) use convex::{Convex, Piece, Vertex};
