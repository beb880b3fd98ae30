//! The crate's one error type.

use std::{fmt, io};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file was refused. The message names the file and the place in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    missing_file: Option<String>,
}

/// The class of an [`Error`], for programs that handle some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or one that it refers to, could not be opened.
    Unreadable,
    /// The file is damaged, or is in no format that carom reads.
    Invalid,
    /// An option names a layer, part or level that is not in the file.
    UnknownName,
    /// The file is beyond one of the stated limits.
    LimitExceeded,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), missing_file: None }))
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(what: &str, limit: impl fmt::Display) -> Self {
        Self::new(ErrorKind::LimitExceeded, format_args!("{what} is beyond the limit of {limit}"))
    }

    pub(crate) fn unreadable(path: &str, cause: &io::Error) -> Self {
        let mut error =
            Self::new(ErrorKind::Unreadable, format_args!("cannot read {path}: {cause}"));
        error.0.missing_file = (cause.kind() == io::ErrorKind::NotFound).then(|| path.to_owned());
        error
    }

    pub(crate) fn unknown_name<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        let known: Vec<String> = known.into_iter().map(|name| format!("{name:?}")).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Self::new(
            ErrorKind::UnknownName,
            format!("no {what} is named {name:?}; the file has {known}"),
        )
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The path that was asked for and not found, if that is the fault.
    ///
    /// A program that fetches files asynchronously can get this one and load again.
    pub fn missing_file(&self) -> Option<&str> {
        self.0.missing_file.as_deref()
    }
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        let too_large = error.kind() == carom::ErrorKind::LimitExceeded;
        Self::new(if too_large { ErrorKind::LimitExceeded } else { ErrorKind::Invalid }, error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Puts a place in front of an error's message, outermost last: `a.tmx: layer "b": object 3: ...`.
pub(crate) trait Within<T> {
    fn within<P: fmt::Display>(self, place: impl FnOnce() -> P) -> Result<T>;
}

impl<T, E: Into<Error>> Within<T> for Result<T, E> {
    fn within<P: fmt::Display>(self, place: impl FnOnce() -> P) -> Result<T> {
        self.map_err(|error| {
            let mut error = error.into();
            error.0.message = format!("{}: {}", place(), error.0.message);
            error
        })
    }
}
