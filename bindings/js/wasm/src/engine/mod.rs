//! The module behind `carom`.

mod bodies;
mod boxes;
mod drawing;
mod events;
mod fighters;
mod handles;
mod masks;
mod move_batches;
mod move_record;
mod moves;
mod narrow;
mod queries;
mod shape_codec;
mod shapes;
mod snapshots;
mod space;
mod tile_cache;
mod tiles;
mod together;
mod turns;
mod world;
