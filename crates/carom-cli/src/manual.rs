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

#[doc = include_str!("../../../docs/rust.md")]
struct Rust;

#[doc = include_str!("../../../docs/touching.md")]
struct Touching;

#[doc = include_str!("../../../docs/queries.md")]
struct Queries;

#[doc = include_str!("../../../docs/sight.md")]
struct Sight;

#[doc = include_str!("../../../docs/movement.md")]
struct Movement;

#[doc = include_str!("../../../docs/platforms.md")]
struct Platforms;

#[doc = include_str!("../../../docs/turning.md")]
struct Turning;

#[doc = include_str!("../../../README.md")]
struct Readme;
