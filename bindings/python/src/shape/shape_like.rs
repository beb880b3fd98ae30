//! Whatever may stand for a shape: a shape, a body, a rect of any library, a sprite, a `pygame.Mask`.

use std::fmt::Display;

use carom::{AsShape, Placed, Vec2};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::classes::Shape;
use crate::error::{Error, Result};
use crate::read::{self, Any};
use crate::state::{Body, World};

const WANTED: &str = "a shape, a body or (x, y, width, height)";

pub enum ShapeLike<'a> {
    Given(&'a carom::Shape),
    Made(carom::Shape),
    /// A body as it stood when it was read.
    Body {
        shape: carom::Shape,
        position: Vec2,
        angle: f64,
    },
}

impl<'a> ShapeLike<'a> {
    #[inline]
    pub fn read(value: &'a Any, name: impl Display) -> Result<Self> {
        match value.cast::<Shape>() {
            Ok(shape) => Ok(Self::Given(&shape.get().0)),
            Err(_) => Self::read_other(value, &name),
        }
    }

    /// A shape for a call to `world`, which refuses another world's body.
    #[inline]
    pub fn read_for(world: &World, value: &'a Any, name: &str) -> Result<Self> {
        if let Ok(body) = value.cast_exact::<Body>() {
            body.get().handle_in(world, name)?;
        }
        Self::read(value, name)
    }

    fn read_other(value: &Any, name: &dyn Display) -> Result<Self> {
        if let Ok(body) = value.cast_exact::<Body>() {
            if !body.get().is_alive() {
                return Err(Error::dead(name));
            }
            return body.get().inspect(|body| Self::Body {
                shape: body.shape().clone(),
                position: body.position(),
                angle: body.angle(),
            });
        }
        if let Some(rect) = read_rect(value, name)? {
            return Ok(Self::Made(rect.into()));
        }
        if let Some(rect) = value.getattr_opt(intern!(value.py(), "rect"))?
            && let Some(rect) = read_rect(&rect, name)?
        {
            return Ok(Self::Made(rect.into()));
        }
        match mask_from(pygame(value.py())?.call_method1("pixels_of_mask", (value,))?)? {
            Some(mask) => Ok(Self::Made(mask.into())),
            None => Err(Error::wrong_type(name, WANTED, value)),
        }
    }

    #[inline]
    pub fn placed(&self) -> Result<Placed<'_>> {
        Ok(match self {
            Self::Given(shape) => shape.placed(),
            Self::Made(shape) => shape.placed(),
            Self::Body { shape, position, angle } => shape.at(*position, *angle)?,
        })
    }

    pub fn into_shape(self) -> Result<carom::Shape> {
        Ok(match self {
            Self::Given(shape) => shape.clone(),
            Self::Made(shape) => shape,
            Self::Body { .. } => self.placed()?.to_shape()?,
        })
    }
}

/// A rectangle, or the free space of a boundary. No other kind of shape will do.
pub fn rect(value: &Any, name: &str) -> Result<carom::Rect> {
    match ShapeLike::read(value, name)?.into_shape()? {
        carom::Shape::Rect(rect) => Ok(rect),
        carom::Shape::Boundary(boundary) => Ok(boundary.inner()),
        _ => Err(Error::wrong_type(name, "a rectangle", value)),
    }
}

/// Four numbers, a position and a size, or an object with `x`, `y`, `width` and `height`.
fn read_rect(value: &Any, name: &dyn Display) -> Result<Option<carom::Rect>> {
    let numbers = |parts: [&Any; 4]| read::numbers(parts, value, name, WANTED);
    let [x, y, width, height] = match read::items(value)?.as_deref() {
        Some([x, y, width, height]) => numbers([x, y, width, height])?,
        Some([corner, size]) => {
            match (read::items(corner)?.as_deref(), read::items(size)?.as_deref()) {
                (Some([x, y]), Some([width, height])) => numbers([x, y, width, height])?,
                _ => return Ok(None),
            }
        }
        Some(_) => return Ok(None),
        None => match ["x", "y", "width", "height"].map(|name| value.getattr(name)) {
            [Ok(x), Ok(y), Ok(width), Ok(height)] => numbers([&x, &y, &width, &height])?,
            _ => return Ok(None),
        },
    };
    let rect = carom::Rect::new(x, y, width, height);
    Ok(Some(rect.map_err(|error| Error::value(format_args!("{name}: {error}")))?))
}

pub fn mask_of_surface(surface: &Any, threshold: u8) -> Result<carom::Mask> {
    let mask = pygame(surface.py())?.call_method1("pixels_of_surface", (surface, threshold))?;
    mask_from(mask)?.ok_or_else(|| Error::wrong_type("surface", "a pygame.Surface", surface))
}

pub fn pygame(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("carom._pygame")
}

/// Takes what the converters of `carom._pygame` give, which is `None` for a value of another type.
fn mask_from(pixels: Any) -> Result<Option<carom::Mask>> {
    let Some((width, height, alpha)) = pixels.extract::<Option<(u32, u32, Bound<PyBytes>)>>()?
    else {
        return Ok(None);
    };
    Ok(Some(carom::Mask::from_alpha(width, height, alpha.as_bytes(), 127)?))
}
