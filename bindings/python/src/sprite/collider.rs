//! A sprite's collision data, and pygame's five built-in `collided` callbacks on it.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use super::attributes::Attribute;
use super::pygame::{Builtins, Pygame};
use super::rects::Rect;
use crate::read::Any;

/// A `collided` callback that is known to have no effects.
#[derive(Clone, Copy)]
pub enum Callback {
    Rect,
    RectRatio(f64),
    Circle { ratio: f64 },
    Mask,
}

/// What a callback reads from a sprite.
pub struct Collider {
    /// Left, top, right and bottom. Sprites whose AABBs are disjoint do not collide.
    pub aabb: [f64; 4],
    rect: Rect,
    radius: f64,
    mask: Option<Py<PyAny>>,
}

/// An `int` or a `float` itself, of a size that no arithmetic here can spoil.
fn plain_number(value: &Any) -> Option<f64> {
    let is_plain = value.is_exact_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>();
    is_plain.then(|| value.extract::<f64>().ok())?.filter(|number| number.abs() < 1e7)
}

impl Callback {
    pub(super) fn of(collided: Option<&Any>, builtins: &Builtins) -> Option<Self> {
        let Some(collided) = collided else { return Some(Self::Rect) };
        let ratio = || plain_number(&collided.getattr(intern!(collided.py(), "ratio")).ok()?);
        if collided.is(&builtins.collide_rect) {
            Some(Self::Rect)
        } else if collided.is(&builtins.collide_circle) {
            Some(Self::Circle { ratio: 1.0 })
        } else if collided.is(&builtins.collide_mask) {
            Some(Self::Mask)
        } else if collided.get_type().is(&builtins.collide_circle_ratio) {
            Some(Self::Circle { ratio: ratio()? })
        } else if collided.get_type().is(&builtins.collide_rect_ratio) {
            Some(Self::RectRatio(ratio()?))
        } else {
            None
        }
    }

    #[inline]
    pub fn collides(
        self,
        (left, a): (&Any, &Collider),
        (right, b): (&Any, &Collider),
        collided: Option<&Any>,
    ) -> PyResult<bool> {
        if !aabbs_overlap(&a.aabb, &b.aabb) {
            return Ok(false);
        }
        let py = left.py();
        let are_whole = !a.rect.is_float && !b.rect.is_float;
        let result = match (self, &a.mask, &b.mask) {
            (Self::Rect, ..) => rects_collide(&a.rect, &b.rect),
            (Self::Circle { .. }, ..) => circles_collide(a, b),
            (Self::Mask, Some(first), Some(second)) if are_whole => {
                let [x, y] = [0, 1].map(|axis| (b.rect.corner[axis] - a.rect.corner[axis]) as i32);
                let point =
                    first.bind(py).call_method1(intern!(py, "overlap"), (second, (x, y)))?;
                Some(!point.is_none())
            }
            _ => None,
        };
        // Where rounding decides, pygame itself is asked.
        match (result, collided) {
            (Some(result), _) => Ok(result),
            (None, Some(collided)) => collided.call1((left, right))?.is_truthy(),
            (None, None) => {
                let rect = intern!(py, "rect");
                let (left, right) = (left.getattr(rect)?, right.getattr(rect)?);
                left.call_method1(intern!(py, "colliderect"), (right,))?.is_truthy()
            }
        }
    }
}

#[inline]
pub fn aabbs_overlap(a: &[f64; 4], b: &[f64; 4]) -> bool {
    (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3])
}

/// `None` for a `Rect` and an `FRect`, of which pygame converts the second.
fn rects_collide(a: &Rect, b: &Rect) -> Option<bool> {
    let span = |rect: &Rect, axis: usize| {
        let (start, size) = (rect.corner[axis], rect.size[axis]);
        let end = if rect.is_float { f64::from(start as f32 + size as f32) } else { start + size };
        if start < end { (start, end) } else { (end, start) }
    };
    (a.is_float == b.is_float).then(|| {
        (0..2).all(|axis| {
            let (first, second) = (span(a, axis), span(b, axis));
            a.size[axis] != 0.0 && b.size[axis] != 0.0 && first.0 < second.1 && second.0 < first.1
        })
    })
}

/// `None` when they nearly touch, or when the flavours of pygame round a centre differently.
fn circles_collide(a: &Collider, b: &Collider) -> Option<bool> {
    let mut tolerance = 1e-6;
    let mut centre = |rect: &Rect, axis: usize| match (rect.corner[axis], rect.size[axis]) {
        (start, size) if rect.is_float => {
            tolerance += f64::from(f32::EPSILON) * (start.abs() + size.abs());
            Some(start + size / 2.0)
        }
        (start, size) => (size >= 0.0).then(|| start + (size / 2.0).floor()),
    };
    let x = centre(&a.rect, 0)? - centre(&b.rect, 0)?;
    let y = centre(&a.rect, 1)? - centre(&b.rect, 1)?;
    let gap = (x * x + y * y).sqrt() - (a.radius + b.radius).abs();
    (gap.abs() > tolerance).then_some(gap < 0.0)
}

/// Reads the colliders of sprites.
pub struct ColliderReader<'a, 'py> {
    pygame: &'a Pygame,
    test: Callback,
    may_write: bool,
    rect: Attribute<'py>,
    radius: Attribute<'py>,
    mask: Attribute<'py>,
    image: Attribute<'py>,
}

impl<'a, 'py> ColliderReader<'a, 'py> {
    pub fn new(py: Python<'py>, pygame: &'a Pygame, test: Callback, may_write: bool) -> Self {
        let names =
            [intern!(py, "rect"), intern!(py, "radius"), intern!(py, "mask"), intern!(py, "image")];
        let [rect, radius, mask, image] = names.map(Attribute::new);
        Self { pygame, test, may_write, rect, radius, mask, image }
    }

    /// `None` if pygame must do the work.
    #[inline]
    pub fn read(&mut self, sprite: &Any<'py>) -> Option<Collider> {
        let rect =
            self.pygame.rects.read(&self.rect.read(sprite, &self.pygame.builtins.properties)??)?;
        let (mut radius, mut mask) = (0.0, None);
        // The AABB has half-extents `half`, about the centre of `size` placed at the rect's corner.
        let (size, half) = match self.test {
            Callback::Rect => (rect.size, rect.size.map(|side| side / 2.0)),
            Callback::RectRatio(ratio) => (rect.size, rect.size.map(|side| side * ratio / 2.0)),
            Callback::Circle { ratio } => {
                radius = self.read_radius(sprite, &rect)? * ratio;
                (rect.size, [radius; 2])
            }
            Callback::Mask => {
                let size;
                (size, mask) = self.read_mask(sprite)?;
                (size, size.map(|side| side / 2.0))
            }
        };
        // Room for pygame's truncations, and for its sums in single precision.
        let is_exact = !rect.is_float && matches!(self.test, Callback::Rect | Callback::Mask);
        let slack = if is_exact { 0.25 } else { 3.0 };
        let [x, y] = [0, 1].map(|axis| {
            let (middle, half) = (rect.corner[axis] + size[axis] / 2.0, half[axis].abs());
            let half = half + slack + 1e-6 * (middle.abs() + half + size[axis].abs());
            (middle - half, middle + half)
        });
        let is_moderate = half[0].abs() + half[1].abs() < 1e8;
        is_moderate.then_some(Collider { aabb: [x.0, y.0, x.1, y.1], rect, radius, mask })
    }

    fn read_radius(&mut self, sprite: &Any<'py>, rect: &Rect) -> Option<f64> {
        if let Some(radius) = self.radius.read(sprite, &self.pygame.builtins.properties)? {
            return plain_number(&radius);
        }
        self.may_write.then_some(())?;
        // Python's power, because a square root may differ from it in the last bit.
        let (py, [width, height]) = (sprite.py(), rect.size);
        let diagonal =
            PyFloat::new(py, width * width + height * height).pow(0.5, py.None()).ok()?;
        let radius = 0.5 * diagonal.extract::<f64>().ok()?;
        self.radius.write(sprite, &PyFloat::new(py, radius)).map(|()| radius)
    }

    /// The size of its mask, and the mask unless pygame is to make one from its image.
    fn read_mask(&mut self, sprite: &Any<'py>) -> Option<([f64; 2], Option<Py<PyAny>>)> {
        let builtins = &self.pygame.builtins;
        let size_of = |value: &Any, class: &Py<PyAny>| {
            value.get_type().is(class).then_some(())?;
            let size = value.call_method0(intern!(value.py(), "get_size")).ok()?;
            size.extract::<(i32, i32)>().ok().map(|(width, height)| [width.into(), height.into()])
        };
        Some(match self.mask.read(sprite, &builtins.properties)? {
            Some(mask) => (size_of(&mask, &builtins.mask_type)?, Some(mask.unbind())),
            None => {
                let image = self.image.read(sprite, &builtins.properties)??;
                (size_of(&image, &builtins.surface_type)?, None)
            }
        })
    }
}
