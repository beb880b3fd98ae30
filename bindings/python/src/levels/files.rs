//! Paths, file contents, and the game's own `read` function.

use std::io;
use std::path::PathBuf;

use pyo3::exceptions::{PyKeyError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::error::{Error, Result};
use crate::read::{self, Any};

pub fn read_path(path: &Any) -> Result<PathBuf> {
    let refuse = || Error::wrong_type("path", "a string or a path", path);
    let text = path.py().import("os")?.call_method1("fsdecode", (path,));
    Ok(text.map_err(|error| Error::from(error).or_if_wrong_type(path.py(), refuse))?.extract()?)
}

pub type Resolver<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Runs `load` with the game's `read`: a function from a path to its bytes, or a dict of those.
///
/// `None`, a `KeyError` or an `OSError` means that there is no such file. Other errors pass through.
pub fn with_resolver<T>(
    read: Option<&Any>,
    load: impl FnOnce(Resolver) -> carom_levels::Result<T>,
) -> Result<T> {
    let fetch = |read: &Any, path: &str| -> Result<Option<Vec<u8>>> {
        let py = read.py();
        let found = match read.is_instance_of::<PyMapping>() {
            true => read.get_item(path),
            false if read.is_callable() => read.call1((path,)),
            false => return Err(Error::wrong_type("read", "a function or a dict", read)),
        };
        match found {
            Ok(bytes) if bytes.is_none() => Ok(None),
            Ok(bytes) => read_file(&bytes, "what read gives").map(Some),
            Err(error) if error.is_instance_of::<PyKeyError>(py) => Ok(None),
            Err(error) if error.is_instance_of::<PyOSError>(py) => Ok(None),
            Err(error) => Err(error.into()),
        }
    };
    let mut failure = None;
    let loaded = load(&mut |path| {
        let read = read.filter(|_| failure.is_none());
        let found = read.map_or(Ok(None), |read| fetch(read, path));
        let found = found.map_err(|error| failure = Some(error)).ok().flatten();
        found.ok_or_else(|| io::ErrorKind::NotFound.into())
    });
    failure.map_or_else(|| Ok(loaded?), Err)
}

/// A file's content, as bytes or as text.
pub fn read_file(data: &Any, name: &str) -> Result<Vec<u8>> {
    match data.is_instance_of::<PyString>() {
        // The byte-order mark outranks an encoding that the text declares.
        true => Ok(format!("\u{feff}{}", read::text(data, name)?.trim_start_matches('\u{feff}'))
            .into_bytes()),
        false => Ok(read::bytes(data, name)?.as_bytes().to_vec()),
    }
}
