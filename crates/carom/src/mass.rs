//! Each body's mass, by which a crowd shares out its overlaps.

use crate::error::{Error, Result};

pub(crate) const DEFAULT_MASS: f64 = 1.0;

/// By slot, as far as the last body that was given a mass.
#[derive(Clone, Debug, Default)]
pub(crate) struct Masses(Vec<f64>);

impl Masses {
    pub fn checked(mass: f64) -> Result<f64> {
        if mass > 0.0 {
            Ok(mass)
        } else {
            Err(Error::invalid(format_args!("mass must be more than 0, but is {mass:?}")))
        }
    }

    #[inline]
    pub fn get(&self, slot: u32) -> f64 {
        self.0.get(slot as usize).copied().unwrap_or(DEFAULT_MASS)
    }

    #[inline]
    pub fn set(&mut self, slot: u32, mass: f64) {
        if mass != self.get(slot) {
            self.0.resize(self.0.len().max(slot as usize + 1), DEFAULT_MASS);
            self.0[slot as usize] = mass;
        }
    }

    /// The slots whose mass is not the default, in order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, f64)> {
        (0..).zip(self.0.iter().copied()).filter(|&(_, mass)| mass != DEFAULT_MASS)
    }
}
