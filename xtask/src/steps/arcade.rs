//! The arcade's own tests, and every game played to its goal by its script.

use crate::Result;
use crate::shell::{self, cargo};

pub fn run() -> Result {
    shell::run(&mut cargo("test --locked -p carom-arcade"))?;
    shell::run(&mut cargo("run --locked -p carom-arcade -- --autoplay --headless"))
}
