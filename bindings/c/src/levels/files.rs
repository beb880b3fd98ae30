//! Files that the game has read itself, and the readers' errors.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::io;

use carom_levels::ErrorKind;

use crate::pointers::{slice, text};
use crate::status::{CaromStatus, Error, Result, c_string};

/// A file in memory, for a game that keeps its files in an archive.
#[repr(C)]
pub struct CaromFile {
    pub name: *const c_char,
    pub bytes: *const u8,
    pub size: usize,
}

thread_local! {
    static MISSING_FILE: RefCell<CString> = RefCell::default();
}

/// The file that this thread's last `CAROM_MISSING_FILE` was about. Add it to the files, and try again.
#[unsafe(no_mangle)]
pub extern "C" fn carom_missing_file() -> *const c_char {
    MISSING_FILE.try_with(|name| name.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

fn missing(name: &str, message: impl std::fmt::Display) -> Error {
    _ = MISSING_FILE.try_with(|missing| missing.replace(c_string(name)));
    Error::new(CaromStatus::CaromMissingFile, message)
}

impl From<carom_levels::Error> for Error {
    fn from(error: carom_levels::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Unreadable => {
                return missing(error.missing_file().unwrap_or_default(), &error);
            }
            ErrorKind::UnknownName => CaromStatus::CaromUnknownName,
            ErrorKind::LimitExceeded => CaromStatus::CaromLimitExceeded,
            _ => CaromStatus::CaromInvalidData,
        };
        Self::new(status, error)
    }
}

pub struct Files<'a>(Vec<(&'a str, &'a [u8])>);

impl<'a> Files<'a> {
    /// `None` for null, which stands for the disk.
    pub unsafe fn read(files: *const CaromFile, count: usize) -> Result<Option<Self>> {
        let file = |it: &CaromFile| {
            Ok((text(it.name, "a file's name")?, slice(it.bytes, it.size, "a file's bytes")?))
        };
        let all = slice(files, count, "files")?.iter().map(file).collect::<Result<_>>()?;
        Ok((!files.is_null()).then_some(Self(all)))
    }

    pub fn get(&self, name: &str) -> Result<&'a [u8]> {
        let found = self.0.iter().find(|file| file.0 == name).map(|file| file.1);
        found.ok_or_else(|| missing(name, format_args!("{name} is not among the files")))
    }

    pub fn open(&self, name: &str) -> io::Result<Vec<u8>> {
        self.get(name).map(<[u8]>::to_vec).map_err(|_| io::ErrorKind::NotFound.into())
    }
}
