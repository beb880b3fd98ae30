//! What format 2 adds to format 1: a list of records, each a piece of state that is not at its
//! default. A snapshot in format 1 is one with an empty list, and has the same checksum as before.
//!
//! To save more state, add a variant at the end of [`Extension`].

use serde::{Deserialize, Serialize};

use super::fields::{self, require};
use super::state::{SavedState, StateRef};
use crate::error::Result;
use crate::ignore::Until;

#[derive(Serialize, Deserialize)]
pub(super) enum Extension {
    Ignore { slots: (u32, u32), until_clear: bool },
    EndedIgnore { bodies: (u64, u64), entry: u32 },
}

impl Extension {
    /// The records of a state, in an order that depends on that state alone.
    pub fn all_of(state: StateRef) -> Vec<Self> {
        let (scene, mut records) = (state.scene, Vec::new());
        for (a, b, until) in scene.ignores.iter() {
            records.push(Self::Ignore { slots: (a, b), until_clear: until == Until::Clear });
        }
        for (&bodies, &entry) in &scene.ignores.ended {
            records.push(Self::EndedIgnore { bodies, entry });
        }
        records
    }

    /// Checks this record, and adds it to a state that has all of format 1.
    pub fn apply(self, state: &mut SavedState) -> Result<()> {
        let scene = &mut state.scene;
        match self {
            Self::Ignore { slots: (a, b), until_clear } => {
                let (a, b) = (fields::living(&scene.store, a)?, fields::living(&scene.store, b)?);
                require(a != b, "a body ignores itself")?;
                let until = if until_clear { Until::Clear } else { Until::Unignored };
                scene.ignores.insert(&mut scene.store, a, b, until);
            }
            Self::EndedIgnore { bodies, entry } => _ = scene.ignores.ended.insert(bodies, entry),
        }
        Ok(())
    }
}
