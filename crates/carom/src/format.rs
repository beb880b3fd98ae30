//! The wrapping of saved bytes: a name, a version, the content, and a checksum of all three.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};

pub(crate) struct Format {
    /// What the bytes hold. They begin with `carom ` and this.
    pub name: &'static str,
    pub version: u8,
}

impl Format {
    pub fn write(&self, content: &impl Serialize) -> Vec<u8> {
        let mut bytes = postcard::to_extend(content, self.head())
            .expect("every stored form has a known length");
        bytes.extend(checksum(&bytes));
        bytes
    }

    fn head(&self) -> Vec<u8> {
        [b"carom ", self.name.as_bytes(), &[self.version]].concat()
    }

    /// Whether `bytes` say that they are in this version.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(&self.head())
    }

    pub fn read<C: DeserializeOwned>(&self, bytes: &[u8]) -> Result<C> {
        let Self { name, version } = *self;
        let refuse = |message: String| Err(Error::new(ErrorKind::InvalidData, message));
        let named = bytes.strip_prefix(b"carom ").and_then(|it| it.strip_prefix(name.as_bytes()));
        let content = match named {
            Some([found, content @ ..]) if *found == version => content,
            Some([found, ..]) => {
                return refuse(format!(
                    "the {name} was saved in format {found}, but this release reads up to {version}"
                ));
            }
            _ => return refuse(format!("these bytes are not a saved {name}")),
        };
        let (content, _) = content
            .split_last_chunk()
            .filter(|&(_, sum)| *sum == checksum(&bytes[..bytes.len() - 4]))
            .ok_or_else(|| self.damaged("its checksum is wrong"))?;
        match postcard::take_from_bytes(content).map_err(|error| self.damaged(error))? {
            (content, []) => Ok(content),
            (_, rest) => Err(self.damaged(format_args!("{} bytes follow its end", rest.len()))),
        }
    }

    pub fn damaged(&self, reason: impl Display) -> Error {
        let message = format_args!("the saved {} is damaged: {reason}", self.name);
        Error::new(ErrorKind::InvalidData, message)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (Digest::START.bytes(bytes).0 as u32).to_le_bytes()
}
