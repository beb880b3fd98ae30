//! The core with its `parallel` feature, which must change no answer.

use crate::Result;
use crate::shell::{self, cargo};

pub fn run() -> Result {
    shell::run(&mut cargo("test --locked --package carom --features parallel --test scale"))
}
