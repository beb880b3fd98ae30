//! The methods of rects, circles, segments, capsules, polygons and boundaries.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use super::classes::{Boundary, Capsule, Circle, Polygon, Rect, Segment, ShapeOut, initializer};
use super::shape_like;
use crate::error::Result;
use crate::read::{self, Any, number, vector};
use crate::vec2::Vec2Out;

impl Rect {
    fn tuple<'py>(rect: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let core = Self::core(rect);
        PyTuple::new(rect.py(), [core.x(), core.y(), core.width(), core.height()])
    }
}

macro_rules! rect_numbers {
    ($($name:ident $doc:literal)*) => {
        #[pymethods]
        impl Rect {$(
            #[doc = $doc]
            #[getter]
            fn $name(slf: &Bound<Self>) -> f64 {
                Self::core(slf).$name()
            }
        )*}
    };
}

rect_numbers! {
    x "The left edge."
    y "The top edge."
    width "The width."
    height "The height."
    left "The left edge."
    top "The top edge."
    right "The right edge."
    bottom "The bottom edge."
}

#[pymethods]
impl Rect {
    #[new]
    fn new(x: &Any, y: &Any, width: &Any, height: &Any) -> Result<PyClassInitializer<Self>> {
        let (x, y) = (number(x, "x")?, number(y, "y")?);
        let rect = carom::Rect::new(x, y, number(width, "width")?, number(height, "height")?)?;
        Ok(initializer(Self, rect))
    }

    /// The rectangle of `size` around `center`.
    #[staticmethod]
    fn from_center(center: &Any, size: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(carom::Rect::from_center(
            vector(center, "center")?,
            vector(size, "size")?,
        )?))
    }

    /// The middle.
    #[getter]
    fn center(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).center())
    }

    /// The width and height.
    #[getter]
    fn size(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).size())
    }

    /// This rectangle, moved by the least that puts it inside `within`, or centred if it is larger.
    fn clamped(slf: &Bound<Self>, within: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(Self::core(slf).clamped(&shape_like::rect(within, "within")?)))
    }

    fn __len__(&self) -> usize {
        4
    }

    fn __getitem__<'py>(slf: &Bound<'py, Self>, index: &Any<'py>) -> PyResult<Any<'py>> {
        Self::tuple(slf)?.as_any().get_item(index)
    }

    fn __iter__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        Self::tuple(slf)?.try_iter()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        Ok(format!("Rect{}", Self::tuple(slf)?.repr()?))
    }
}

#[pymethods]
impl Circle {
    #[new]
    fn new(x: &Any, y: &Any, radius: &Any) -> Result<PyClassInitializer<Self>> {
        let circle =
            carom::Circle::new(number(x, "x")?, number(y, "y")?, number(radius, "radius")?);
        Ok(initializer(Self, circle?))
    }

    /// The x of the middle.
    #[getter]
    fn x(slf: &Bound<Self>) -> f64 {
        Self::core(slf).center().x
    }

    /// The y of the middle.
    #[getter]
    fn y(slf: &Bound<Self>) -> f64 {
        Self::core(slf).center().y
    }

    /// The middle.
    #[getter]
    fn center(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).center())
    }

    /// The radius.
    #[getter]
    fn radius(slf: &Bound<Self>) -> f64 {
        Self::core(slf).radius()
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        format!("Circle({:?}, {:?}, {:?})", Self::x(slf), Self::y(slf), Self::radius(slf))
    }
}

#[pymethods]
impl Segment {
    #[new]
    fn new(a: &Any, b: &Any) -> Result<PyClassInitializer<Self>> {
        Ok(initializer(Self, carom::Segment::new(vector(a, "a")?, vector(b, "b")?)?))
    }

    /// The first end.
    #[getter]
    fn a(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).a())
    }

    /// The second end.
    #[getter]
    fn b(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).b())
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        format!("Segment({}, {})", Self::core(slf).a(), Self::core(slf).b())
    }
}

#[pymethods]
impl Capsule {
    #[new]
    fn new(a: &Any, b: &Any, radius: &Any) -> Result<PyClassInitializer<Self>> {
        let capsule =
            carom::Capsule::new(vector(a, "a")?, vector(b, "b")?, number(radius, "radius")?);
        Ok(initializer(Self, capsule?))
    }

    /// The centre of the first end.
    #[getter]
    fn a(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).a())
    }

    /// The centre of the second end.
    #[getter]
    fn b(slf: &Bound<Self>) -> Vec2Out {
        Vec2Out(Self::core(slf).b())
    }

    /// The radius.
    #[getter]
    fn radius(slf: &Bound<Self>) -> f64 {
        Self::core(slf).radius()
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        let capsule = Self::core(slf);
        format!("Capsule({}, {}, {:?})", capsule.a(), capsule.b(), capsule.radius())
    }
}

#[pymethods]
impl Polygon {
    #[new]
    fn new(points: &Any) -> Result<PyClassInitializer<Self>> {
        Ok(initializer(Self, carom::Polygon::new(read::vectors(points, "points")?)?))
    }

    /// The points, as they were given.
    #[getter]
    fn points(slf: &Bound<Self>) -> Vec<Vec2Out> {
        Self::core(slf).points().iter().copied().map(Vec2Out).collect()
    }

    /// How far the shape reaches beyond its outline: 0 unless it was inflated.
    #[getter]
    fn radius(slf: &Bound<Self>) -> f64 {
        Self::core(slf).radius()
    }

    fn __repr__(slf: &Bound<Self>) -> String {
        let (points, radius) = (Self::core(slf).points(), Self::radius(slf));
        if points.len() > 32 {
            return format!("<Polygon of {} points>", points.len());
        }
        let points: Vec<String> = points.iter().map(ToString::to_string).collect();
        let inflated = if radius > 0.0 { format!(".inflated({radius:?})") } else { String::new() };
        format!("Polygon([{}]){inflated}", points.join(", "))
    }
}

#[pymethods]
impl Boundary {
    #[new]
    fn new(inner: &Any) -> Result<PyClassInitializer<Self>> {
        Ok(initializer(Self, carom::Boundary::new(shape_like::rect(inner, "inner")?)))
    }

    /// The free space within the walls.
    #[getter]
    fn inner(slf: &Bound<Self>) -> ShapeOut {
        ShapeOut::of(Self::core(slf).inner())
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        Ok(format!("Boundary({})", Self::inner(slf).into_pyobject(slf.py())?.repr()?))
    }
}
