//! How shapes, worlds and moves behave, through the public API.

mod bearing;
mod carrying;
mod chains;
mod course;
mod crowds;
mod errors;
mod free_space;
mod held_input;
mod ignoring;
mod ledges;
#[path = "../support/length.rs"]
mod length;
mod moving;
mod pushing;
mod queries;
mod random;
mod resting;
mod seams;
mod separating;
mod sides;
mod sight;
mod slopes;
mod soak;
mod soak_chains;
mod soak_held_input;
mod stage;
mod tile_identity;
mod turning;
mod two_shapes;
mod walking;
mod wild_calls;
mod world_against_brute_force;
