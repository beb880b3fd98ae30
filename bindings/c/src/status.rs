//! Status codes, the last error's message, and the barrier that no panic crosses.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use carom::ErrorKind;

/// How a call went. Later releases may add kinds of error.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub enum CaromStatus {
    /// It succeeded.
    CaromOk,
    /// A number or an argument is out of range, or does not suit the call.
    CaromInvalidValue,
    /// An outline crosses itself or has no points.
    CaromInvalidPolygon,
    /// A pointer that is needed is NULL.
    CaromNullPointer,
    /// A buffer is too short. The count says how much is needed.
    CaromShortBuffer,
    /// The body has been removed or the object destroyed, or the handle is of another kind.
    CaromDeadHandle,
    /// The body belongs to another world.
    CaromForeignBody,
    /// There is no layer, or part of a level, with this name.
    CaromUnknownName,
    /// A stated limit would be passed.
    CaromLimitExceeded,
    /// Saved bytes or a file are damaged, or come from a later release.
    CaromInvalidData,
    /// A file cannot be read. `carom_missing_file` names it.
    #[cfg_attr(not(feature = "levels"), expect(dead_code))]
    CaromMissingFile,
    /// So many bodies overlap that the answer does not fit in memory.
    CaromOutOfMemory,
    /// carom has a bug. The object that was in use can only be destroyed.
    CaromInternalError,
}

pub struct Error(Box<(CaromStatus, String)>);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    pub fn new(status: CaromStatus, message: impl Display) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(CaromStatus::CaromInvalidValue, message)
    }

    /// Says which argument was at fault.
    pub fn of_argument(self, name: &str) -> Self {
        Self::new(self.0.0, format_args!("{name}: {}", self.0.1))
    }
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::InvalidPolygon => CaromStatus::CaromInvalidPolygon,
            ErrorKind::DeadBody => CaromStatus::CaromDeadHandle,
            ErrorKind::ForeignBody => CaromStatus::CaromForeignBody,
            ErrorKind::UnknownLayer => CaromStatus::CaromUnknownName,
            ErrorKind::LimitExceeded => CaromStatus::CaromLimitExceeded,
            ErrorKind::InvalidData => CaromStatus::CaromInvalidData,
            ErrorKind::OutOfMemory => CaromStatus::CaromOutOfMemory,
            _ => CaromStatus::CaromInvalidValue,
        };
        Self::new(status, error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Text for C, which ends at the first NUL.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Runs the body of an exported function.
#[inline]
pub fn call(work: impl FnOnce() -> Result) -> CaromStatus {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => CaromStatus::CaromOk,
        Ok(Err(error)) => record(error),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            record(Error::new(
                CaromStatus::CaromInternalError,
                format_args!("carom failed: {text}"),
            ))
        }
    }
}

#[cold]
fn record(error: Error) -> CaromStatus {
    // A destructor may call carom while its thread ends. Only the message is lost then.
    _ = LAST_ERROR.try_with(|last| last.replace(c_string(&error.0.1)));
    error.0.0
}

/// Why this thread's last failed call failed. The text lasts until its next failure.
#[unsafe(no_mangle)]
pub extern "C" fn carom_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn carom_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
