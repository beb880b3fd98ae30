//! How a query treats one-way solids.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::narrow::CastOptions;

/// How a ray, a sweep or sight treats one-way solids and one-way tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("platform", "jump_through"))]
pub enum OneWay {
    /// As ordinary shapes.
    Solid,
    /// As a move does: they stop only what meets their front from outside.
    Facing,
    /// As if they were not there.
    Skip,
}

impl OneWay {
    pub(super) fn cast_options(self) -> CastOptions {
        CastOptions { honours_one_way: self == Self::Facing, ..CastOptions::QUERY }
    }
}

impl FromStr for OneWay {
    type Err = Error;

    /// Reads `"solid"`, `"facing"` or `"skip"`.
    fn from_str(name: &str) -> Result<Self> {
        match name {
            "solid" => Ok(Self::Solid),
            "facing" => Ok(Self::Facing),
            "skip" => Ok(Self::Skip),
            _ => Err(Error::invalid(format_args!(
                r#"one_way must be "solid", "facing" or "skip", but is {name:?}"#
            ))),
        }
    }
}
