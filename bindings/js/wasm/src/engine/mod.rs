//! The module behind `carom`.

mod bodies;
mod boxes;
mod drawing;
mod events;
mod fighters;
mod figure;
mod handles;
mod masks;
mod moves;
mod narrow;
mod queries;
mod shapes;
mod snapshots;
mod tiles;
mod world;
