//! The readers, on files made here and on real ones.

mod bad_input;
mod exports;
mod fuzz;
mod grids;
mod guesses;
mod images;
mod ldtk;
mod rasterizer;
mod samples;
mod saved_files;
mod solidity;
mod sprite_file;
mod sprites;
mod support;
mod tile_ids;
mod tiled;
mod tiled_objects;
