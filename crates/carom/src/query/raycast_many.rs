//! Many rays in one call, for lines of sight.

use super::{OneWay, Query};
use crate::error::{Error, Result};
use crate::math::Vec2;

/// The kind of [`World::raycast_many`](crate::World::raycast_many).
#[derive(Clone, Copy)]
pub struct Rays<'r, O, D> {
    origins: &'r [O],
    deltas: &'r [D],
}

impl<'r, O: Into<Vec2> + Copy, D: Into<Vec2> + Copy> Rays<'r, O, D> {
    pub(crate) fn new(origins: &'r [O], deltas: &'r [D]) -> Result<Self> {
        if origins.len() != deltas.len() {
            return Err(Error::invalid(format_args!(
                "there must be a delta for each origin, but there are {} origins and {} deltas",
                origins.len(),
                deltas.len()
            )));
        }
        check_each(origins, "origins")?;
        check_each(deltas, "deltas")?;
        Ok(Self { origins, deltas })
    }
}

fn check_each(vectors: &[impl Into<Vec2> + Copy], name: &str) -> Result<()> {
    match vectors.iter().position(|&vector| !vector.into().is_valid()) {
        Some(at) => vectors[at].into().checked(&format!("{name}[{at}]")).map(drop),
        None => Ok(()),
    }
}

impl<O: Into<Vec2> + Copy, D: Into<Vec2> + Copy> Query<'_, Rays<'_, O, D>> {
    /// Says how one-way solids count. By default they are ordinary shapes.
    pub fn one_way(self, one_way: OneWay) -> Self {
        Self { one_way, ..self }
    }

    /// The fraction of each ray's first hit, or infinity for a miss.
    pub fn fractions(self) -> Vec<f64> {
        let mut fractions = Vec::new();
        self.fill(&mut fractions);
        fractions
    }

    /// Replaces the contents of `fractions` with the [`fractions`](Self::fractions).
    pub fn fill(self, fractions: &mut Vec<f64>) {
        fractions.clear();
        fractions.extend(self.kind.origins.iter().zip(self.kind.deltas).map(
            |(&origin, &delta)| {
                let Self { wanted, ignored, one_way, .. } = self;
                let ray = Query::ray(self.store, origin.into(), delta.into());
                Query { wanted, ignored, one_way, ..ray }
                    .first()
                    .map_or(f64::INFINITY, |hit| hit.fraction)
            },
        ));
    }
}
