//! Readers for arguments that have defaults, for `from_py_with`. Each has its argument's name.

use carom::Vec2;
use carom::query::OneWay;
use pyo3::prelude::*;

use super::layers::LayerNames;
use super::numbers::{integer, number, pair, vector};
use super::values::{Any, text};
use crate::error::Error;

macro_rules! readers {
    ($read:ident -> $value:ty: $($name:ident)*) => {$(
        #[inline]
        pub fn $name(value: &Any) -> PyResult<$value> {
            Ok($read(value, stringify!($name))?)
        }
    )*};
}

readers!(number -> f64: angle corner_nudge max_slope_degrees restitution snap_distance step_height);
readers!(number -> f64: rest_speed scale strength ticks_per_second tolerance);
readers!(number -> f64: direction fov turn within);
readers!(vector -> Vec2: offset origin pivot position up);
readers!(pair -> [f64; 2]: masses);
readers!(integer -> u8: threshold);
readers!(integer -> i32: priority);
readers!(integer -> u32: group margin spacing ticks);
readers!(integer -> usize: frame);

pub fn blocked_by(value: &Any) -> PyResult<LayerNames> {
    Ok(LayerNames::read_blockers(value)?)
}

/// `None` stands for every layer.
pub fn layers(value: &Any) -> PyResult<Option<LayerNames>> {
    Ok(LayerNames::read_optional(Some(value).filter(|value| !value.is_none()), "layers")?)
}

pub fn one_way(value: &Any) -> PyResult<OneWay> {
    Ok(text(value, "one_way")?.parse().map_err(Error::from)?)
}

/// `None` is left for an absent argument, which takes the core's default.
pub fn mass(value: &Any) -> PyResult<Option<f64>> {
    Ok(Some(number(value, "mass")?))
}

/// Any value, by its truth.
#[inline]
pub fn flag(value: &Any) -> PyResult<bool> {
    value.is_truthy()
}
