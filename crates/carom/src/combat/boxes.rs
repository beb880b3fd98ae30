//! The boxes that deal and take strikes.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Value, within};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::shape::Shape;

/// What both kinds of box have.
#[derive(Clone)]
pub(crate) struct BoxData {
    pub name: String,
    pub shape: Shape,
    pub priority: i32,
    pub data: Value,
    flipped: OnceLock<Shape>,
}

impl BoxData {
    fn new(name: &str, shape: Shape) -> Arc<Self> {
        let (name, data, flipped) = (name.into(), Value::Null, OnceLock::new());
        Arc::new(Self { name, shape, priority: 0, data, flipped })
    }

    /// The shape, mirrored about x = 0 if asked.
    pub fn facing(&self, mirrored: bool) -> &Shape {
        if mirrored {
            self.flipped.get_or_init(|| self.shape.flipped(true, false))
        } else {
            &self.shape
        }
    }

    fn digest(&self, digest: Digest) -> Digest {
        let digest = digest.text(&self.name).word(self.shape.content_hash());
        self.data.digest(digest.word(self.priority as u64))
    }
}

impl PartialEq for BoxData {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.shape, self.priority, &self.data)
            == (&other.name, &other.shape, other.priority, &other.data)
    }
}

impl fmt::Debug for BoxData {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, shape, priority, data, .. } = self;
        write!(formatter, "{name:?} {shape:?}, priority {priority}, data {data:?}")
    }
}

/// How often an attack strikes one victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// Once.
    #[default]
    Once,
    /// Once on each hurtbox, told apart by name.
    OncePerPart,
    /// Again after this many ticks, which must be 1 or more.
    Every(u32),
}

/// A shape that deals strikes, in the coordinates of the body that has it. A clone is cheap.
///
/// ```
/// use carom::{Hitbox, Rect};
///
/// let fist = Hitbox::new(Rect::new(8.0, -20.0, 16.0, 6.0)?).named("fist").with("damage", 12);
/// assert_eq!(fist.data()["damage"].as_i64(), Some(12));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias("attack_box"))]
pub struct Hitbox {
    pub(crate) region: Arc<BoxData>,
    repeat: Repeat,
    group: u32,
    clashes: bool,
    trails: bool,
}

/// A shape that takes strikes, in the coordinates of the body that has it. A clone is cheap.
///
/// ```
/// use carom::{Circle, Hurtbox};
///
/// let head = Hurtbox::new(Circle::new(0.0, -28.0, 5.0)?).named("head").with_priority(1);
/// assert_eq!(head.name(), "head");
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias("vulnerable_box"))]
pub struct Hurtbox {
    pub(crate) region: Arc<BoxData>,
}

macro_rules! region_methods {
    ($($kind:ident),+) => {$(
        impl $kind {
            /// This box under another name.
            pub fn named(mut self, name: impl Into<String>) -> Self {
                Arc::make_mut(&mut self.region).name = name.into();
                self
            }

            /// Where several boxes connect on one tick, the highest priority is the one that
            /// counts. The default is 0.
            pub fn with_priority(mut self, priority: i32) -> Self {
                Arc::make_mut(&mut self.region).priority = priority;
                self
            }

            /// This box with the game's own data.
            pub fn with_data(mut self, data: impl Into<Value>) -> Self {
                Arc::make_mut(&mut self.region).data = data.into();
                self
            }

            /// This box with one entry of its data set. Data that is not a map is dropped.
            pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
                let data = &mut Arc::make_mut(&mut self.region).data;
                let mut entries = match std::mem::take(data) {
                    Value::Map(entries) => entries,
                    _ => Vec::new(),
                };
                entries.retain(|(name, _)| name != key);
                entries.push((key.into(), value.into()));
                *data = Value::Map(entries);
                self
            }

            /// Its name.
            pub fn name(&self) -> &str {
                &self.region.name
            }

            /// Its shape, as it was given: not mirrored, and not placed.
            pub fn shape(&self) -> &Shape {
                &self.region.shape
            }

            /// Its priority.
            pub fn priority(&self) -> i32 {
                self.region.priority
            }

            /// The game's own data.
            pub fn data(&self) -> &Value {
                &self.region.data
            }
        }

        impl<S: Into<Shape>> From<S> for $kind {
            fn from(shape: S) -> Self {
                Self::new(shape)
            }
        }

        impl From<&$kind> for $kind {
            fn from(original: &$kind) -> Self {
                original.clone()
            }
        }
    )+};
}

region_methods!(Hitbox, Hurtbox);

impl Hitbox {
    /// A hitbox named `"hit"`.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self::of(BoxData::new("hit", shape.into()))
    }

    pub(super) fn of(region: Arc<BoxData>) -> Self {
        Self { region, repeat: Repeat::Once, group: 0, clashes: true, trails: false }
    }

    /// How often it strikes one victim. The default is once an attack.
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// A fighter's hitboxes of one group are one attack, and those of another group strike on
    /// their own account. The default is 0.
    pub fn with_group(self, group: u32) -> Self {
        Self { group, ..self }
    }

    /// Whether it clashes with other hitboxes. The default is `true`.
    pub fn with_clashes(self, clashes: bool) -> Self {
        Self { clashes, ..self }
    }

    /// Whether it is also swept from where the hitbox of its name was on the tick before, for a
    /// swing that jumps from frame to frame. The default is `false`. It is always swept along its
    /// body's moves.
    pub fn with_trail(self, trails: bool) -> Self {
        Self { trails, ..self }
    }

    /// How often it strikes one victim.
    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// The attack that it is part of.
    pub fn group(&self) -> u32 {
        self.group
    }

    /// Whether it clashes with other hitboxes.
    pub fn clashes(&self) -> bool {
        self.clashes
    }

    /// Whether it is swept from frame to frame.
    pub fn trail(&self) -> bool {
        self.trails
    }

    /// This hitbox, or the error that a world or a box set would give for it.
    pub fn checked(self) -> Result<Self> {
        let verdict = match self.repeat {
            Repeat::Every(0) => Err(Error::invalid("repeat must be 1 tick or more, but is 0")),
            _ => self.data().check(0),
        };
        verdict.map_err(|error| within(format_args!("hitbox {:?}", self.name()), error))?;
        Ok(self)
    }

    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        let repeat = match self.repeat {
            Repeat::Once => 0,
            Repeat::OncePerPart => 1,
            Repeat::Every(ticks) => 2 + u64::from(ticks),
        };
        let options =
            u64::from(self.group) << 2 | u64::from(self.clashes) << 1 | u64::from(self.trails);
        self.region.digest(digest).word(repeat).word(options)
    }
}

impl Hurtbox {
    /// A hurtbox named `"hurt"`.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { region: BoxData::new("hurt", shape.into()) }
    }

    /// This hurtbox, or the error that a world or a box set would give for it.
    pub fn checked(self) -> Result<Self> {
        let verdict = self.data().check(0);
        verdict.map_err(|error| within(format_args!("hurtbox {:?}", self.name()), error))?;
        Ok(self)
    }

    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        self.region.digest(digest)
    }
}
