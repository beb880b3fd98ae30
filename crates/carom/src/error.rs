//! The crate's one error type.

use std::fmt;

/// A result whose error is carom's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The message names the value at fault, and the call has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, String)>);

/// The class of an [`Error`], for programs that handle some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number or an argument is out of range, or does not suit the call.
    InvalidValue,
    /// An outline crosses itself or has no points.
    InvalidPolygon,
    /// The body has been removed.
    DeadBody,
    /// The body belongs to another world.
    ForeignBody,
    /// The world was made with a list of layers, and this one is not on it.
    UnknownLayer,
    /// A stated limit would be passed.
    LimitExceeded,
    /// Saved data is damaged, or comes from a later release.
    InvalidData,
    /// So many bodies overlap that their pairs or events do not fit in memory.
    OutOfMemory,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    #[cold]
    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidValue, message)
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}
