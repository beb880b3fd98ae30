//! Runs the Rust examples of the manual as doctests.
//!
//! A page is one item: `#[doc = include_str!("../../../docs/page.md")] struct Page;`
