//! Runs the Rust examples of the manual as doctests.
//!
//! A page is one item: `#[doc = include_str!("../../../docs/page.md")] struct Page;`

#[doc = include_str!("../../../docs/shapes.md")]
struct Shapes;

#[doc = include_str!("../../../docs/masks.md")]
struct Masks;

#[doc = include_str!("../../../docs/combat.md")]
struct Combat;

#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[doc = include_str!("../../../docs/events.md")]
struct Events;

#[doc = include_str!("../../../docs/rollback.md")]
struct Rollback;
