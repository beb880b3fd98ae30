//! The Tiled reader against the editor's own pictures.

use crate::shell::{self, cargo};
use crate::{Result, system};

pub fn run() -> Result {
    system::require(&[("tmxrasterizer", "tiled")])?;
    shell::run(&mut cargo("test --locked --test levels -- --ignored rasterizer"))
}
