//! Finding the files that a level refers to, on disk or through the caller's resolver.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, Within};
use crate::limits::{Budget, FILE_BYTES};
use crate::text;
use crate::tree::{self, Value};

pub type Resolver<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

enum FileSource<'a> {
    /// Paths are relative to this folder.
    Disk(PathBuf),
    Resolver(Resolver<'a>),
}

pub struct Files<'a> {
    store: FileSource<'a>,
    bytes: Budget,
    /// Warnings of invalid bytes in the files that were parsed.
    pub warnings: Vec<String>,
}

impl<'a> Files<'a> {
    pub fn from_resolver(resolver: Resolver<'a>) -> Self {
        Self { store: FileSource::Resolver(resolver), bytes: Budget::bytes(), warnings: Vec::new() }
    }

    /// Parses the XML or JSON file at `path`.
    pub fn tree(&mut self, path: &str) -> Result<Value> {
        let bytes = self.bytes(path)?;
        let text = text::decode(&bytes).within(|| path)?;
        self.warnings.extend(text.invalid_bytes.map(|message| format!("{path}: {message}")));
        tree::parse_text(&text.content).within(|| path)
    }

    pub fn bytes(&mut self, path: &str) -> Result<Vec<u8>> {
        let bytes = match &mut self.store {
            FileSource::Disk(folder) => {
                let found = find_ignoring_case(folder, path);
                // Opening a pipe would wait for ever.
                if found.exists() && !found.is_file() {
                    return Err(Error::unreadable(path, &io::Error::other("it is not a file")));
                }
                read(&found)?
            }
            FileSource::Resolver(read) => {
                read(path).map_err(|cause| Error::unreadable(path, &cause))?
            }
        };
        check_size(bytes.len() as u64).within(|| path)?;
        self.bytes.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// The sorted names of the files beside `path`, or `None` where there is no folder to list.
    pub fn beside(&self, path: &str) -> Option<Vec<String>> {
        let FileSource::Disk(folder) = &self.store else { return None };
        Some(list(&folder.join(join(path, "."))))
    }
}

/// Gives `parse` the bytes of a file, its name, and the files around it.
pub fn open<T>(
    path: &Path,
    parse: impl FnOnce(&[u8], &str, &mut Files<'_>) -> Result<T>,
) -> Result<T> {
    let folder = path.parent().unwrap_or(Path::new("")).to_owned();
    let mut files =
        Files { store: FileSource::Disk(folder), bytes: Budget::bytes(), warnings: Vec::new() };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    parse(&read(path)?, &name, &mut files).within(|| path.display())
}

/// The bytes of a file, refused by its size before any are read.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let unreadable = |cause: io::Error| Error::unreadable(&name, &cause);
    let file = fs::File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len()).within(|| &name)?;
    let mut bytes = Vec::new();
    file.take(FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES {
        return Err(Error::limit("the file's size", format_args!("{} MiB", FILE_BYTES >> 20)));
    }
    Ok(())
}

/// The path that `reference` means inside the file `from`, with forward slashes and no detours.
pub fn join(from: &str, reference: &str) -> String {
    let (from, reference) = (from.replace('\\', "/"), reference.replace('\\', "/"));
    let absolute = reference.starts_with('/') || reference.get(1..3) == Some(":/");
    let folder = from.rsplit_once('/').filter(|_| !absolute).map(|(folder, _)| folder);
    let mut steps: Vec<&str> = folder.map_or_else(Vec::new, |folder| folder.split('/').collect());
    for (index, step) in reference.split('/').enumerate() {
        match step {
            "." => {}
            "" if index > 0 || !absolute => {}
            ".." if steps.last().is_some_and(|last| !matches!(*last, "" | "." | "..")) => {
                steps.pop();
            }
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// A file's name without its folder and its extension, and the extension in lower case.
pub fn split_name(path: &str) -> (&str, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

/// A level saved on Windows or macOS may spell a path in another case than the file has.
fn find_ignoring_case(folder: &Path, path: &str) -> PathBuf {
    let exact = folder.join(path);
    if exact.exists() || Path::new(path).has_root() {
        return exact;
    }
    let mut found = folder.to_owned();
    for step in path.split('/') {
        if found.join(step).exists() {
            found.push(step);
            continue;
        }
        let wanted = step.to_lowercase();
        match list(&found).into_iter().find(|name| name.to_lowercase() == wanted) {
            Some(name) => found.push(name),
            None => return exact,
        }
    }
    found
}

fn list(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::join;

    #[test]
    fn references_are_relative_to_the_file_that_holds_them() {
        assert_eq!(join("a.tmx", "./b.tsx"), "b.tsx");
        assert_eq!(join("maps\\a.tmx", "..\\sets\\b.tsx"), "sets/b.tsx");
        assert_eq!(join("a.tmx", "../../b.tsx"), "../../b.tsx");
        assert_eq!(join("../t/a.tx", "../../b.tsx"), "../../b.tsx");
        assert_eq!(join("/maps/a.tmx", "x//b.tsx"), "/maps/x/b.tsx");
        assert_eq!(join("maps/a.tmx", "/sets/b.tsx"), "/sets/b.tsx");
        assert_eq!(join("maps/a.tmx", "C:\\sets\\b.tsx"), "C:/sets/b.tsx");
    }
}
