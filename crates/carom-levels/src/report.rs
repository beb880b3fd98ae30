//! What the loader says about a level: its decisions and its warnings.

use std::fmt;

use carom::Vec2;

/// What became of a layer, or of a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Solid bodies.
    Solid,
    /// Solid bodies that block from one side.
    OneWay,
    /// Plain bodies, which queries and events find but which block nothing.
    Plain,
    /// No bodies: it is only a picture.
    Ignored,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Plain => "plain",
            Self::Ignored => "ignored",
        })
    }
}

/// What the loader made of some cells or objects, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The layer or part, as [`Options::solid`](crate::Options::solid) would name it.
    pub name: String,
    /// What they became.
    pub outcome: Outcome,
    /// Why, in words.
    pub reason: String,
    /// How many cells or objects this is about.
    pub count: u64,
}

impl fmt::Display for Decision {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, outcome, reason, count } = self;
        write!(formatter, "{name} ({count}) is {outcome}: {reason}")
    }
}

/// The class of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// An outline crosses itself or encloses nothing.
    BadPolygon,
    /// Nothing in the level is solid.
    NoCollision,
    /// The file uses something that carom does not follow.
    Unsupported,
    /// The file is odd, and the loader took the likeliest meaning.
    Assumed,
    /// `solid` was left out, and the file does not settle it. The message ends in the `solid` to write.
    GuessedSolid,
}

/// Its name in every language: `bad-polygon`, `guessed-solid`.
impl fmt::Display for WarningKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::BadPolygon => "bad-polygon",
            Self::NoCollision => "no-collision",
            Self::Unsupported => "unsupported",
            Self::Assumed => "assumed",
            Self::GuessedSolid => "guessed-solid",
        })
    }
}

/// Something in a file that did not stop it from loading, but that its maker should know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// Its class.
    pub kind: WarningKind,
    /// What and where, in words.
    pub message: String,
    /// Where in the level, if it has a place.
    pub position: Option<Vec2>,
    /// For a bad polygon, whether it became a solid. A patrol's path may well cross itself.
    pub in_solid: bool,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: String, position: Option<Vec2>) -> Self {
        Self { kind, message, position, in_solid: false }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.position.map_or(Ok(()), |position| write!(formatter, ", at {position}"))
    }
}
