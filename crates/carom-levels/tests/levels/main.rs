//! The readers, on files made here and on real ones.

mod bad_input;
mod fuzz;
mod grids;
mod images;
mod ldtk;
mod rasterizer;
mod samples;
mod solidity;
mod sprite_file;
mod sprites;
mod support;
mod tiled;
mod tiled_objects;
