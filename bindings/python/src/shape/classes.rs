//! The shape classes. All the state is in their base class, which holds a shape of the core.

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::error::Result;
use crate::read::{self, Any, named};

/// What all shapes have in common. Shapes are immutable: they compare, hash and pickle as values.
#[pyclass(frozen, subclass, module = "carom")]
pub struct Shape(pub carom::Shape);

/// An axis-aligned rectangle. It unpacks as `(x, y, width, height)`, so pygame draws it as it is.
#[pyclass(frozen, extends = Shape, sequence, module = "carom")]
pub struct Rect;

/// A disc around `(x, y)`.
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct Circle;

/// A straight line from `a` to `b`, with no thickness.
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct Segment;

/// Every point within `radius` of the segment from `a` to `b`: a pill.
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct Capsule;

/// A closed outline and all that is inside it: convex or concave, wound either way.
///
/// Points may repeat or lie in line. The outline may not cross itself.
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct Polygon;

/// Four walls that keep bodies inside the rectangle `inner`.
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct Boundary;

/// A picture of set and clear pixels, as a shape. Each set pixel is a unit square.
///
/// The top left pixel starts at (0, 0). The constructor makes a mask with no pixel set.
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct Mask;

/// A grid of tiles without edges, whose cells are `size` wide and high (one number, or two).
///
/// `tiles` maps each `(column, row)` to its `Tile`. Cell (0, 0) has its top left corner at (0, 0).
#[pyclass(frozen, extends = Shape, module = "carom")]
pub struct TileMap;

/// Becomes an instance of the class for its kind.
#[derive(Clone)]
pub struct ShapeOut(pub carom::Shape);

impl ShapeOut {
    pub fn of(shape: impl Into<carom::Shape>) -> Self {
        Self(shape.into())
    }
}

/// What a class's constructor returns.
pub fn initializer<T>(class: T, shape: impl Into<carom::Shape>) -> PyClassInitializer<T>
where
    T: PyClass<BaseType = Shape>,
{
    PyClassInitializer::from(Shape(shape.into())).add_subclass(class)
}

impl<'py> IntoPyObject<'py> for ShapeOut {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        macro_rules! as_one_of {
            ($($class:ident)*) => {
                match self.0 {
                    $(shape @ carom::Shape::$class(_) => {
                        Bound::new(py, initializer($class, shape))?.into_any()
                    })*
                    shape => Bound::new(py, Shape(shape))?.into_any(),
                }
            };
        }
        Ok(as_one_of!(Rect Circle Capsule Segment Polygon TileMap Mask Boundary))
    }
}

/// Gives each class `core(object)`: the shape of its own kind that the base class holds.
macro_rules! kinds {
    ($($class:ident)*) => {$(
        impl $class {
            pub fn core<'a>(object: &'a Bound<Self>) -> &'a carom::$class {
                match &object.as_super().get().0 {
                    carom::Shape::$class(shape) => shape,
                    _ => unreachable!("each class is made with a shape of its kind"),
                }
            }
        }
    )*};
}
kinds!(Rect Circle Capsule Segment Polygon TileMap Mask Boundary);

#[pymethods]
impl Shape {
    /// The axis-aligned `Rect` around the shape.
    #[getter]
    fn bounds(&self) -> ShapeOut {
        ShapeOut::of(self.0.bounds())
    }

    /// Whether `point` is inside. Rects, tiles and pixels hold only their left and top edges.
    fn contains(&self, point: &Any) -> Result<bool> {
        Ok(self.0.contains(read::vector(point, "point")?))
    }

    /// This shape, moved by `delta`.
    fn translated(&self, delta: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut(self.0.translated(read::vector(delta, "delta")?)?))
    }

    /// This shape turned by `angle` radians about (0, 0), x toward y.
    fn rotated(&self, angle: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut(self.0.rotated(read::number(angle, "angle")?)?))
    }

    /// This shape turned by `angle` about (0, 0) and then moved to `position`, as a body places it.
    #[pyo3(signature = (position, angle = 0.0))]
    fn at(
        &self,
        position: &Any,
        #[pyo3(from_py_with = named::angle)] angle: f64,
    ) -> Result<ShapeOut> {
        Ok(ShapeOut(self.0.at(read::vector(position, "position")?, angle)?.to_shape()?))
    }

    /// This shape mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
    #[pyo3(signature = (x = false, y = false))]
    fn flipped(
        &self,
        #[pyo3(from_py_with = named::flag)] x: bool,
        #[pyo3(from_py_with = named::flag)] y: bool,
    ) -> ShapeOut {
        ShapeOut(self.0.flipped(x, y))
    }

    /// This shape grown by `margin` on every side, or shrunk if that is negative.
    fn inflated(&self, margin: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut(self.0.inflated(read::number(margin, "margin")?)?))
    }

    /// This shape as bytes that every language, and every later release, can read.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    /// The shape that `to_bytes` saved.
    #[classmethod]
    fn from_bytes(_class: &Bound<PyType>, data: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut(carom::Shape::from_bytes(read::bytes(data, "data")?.as_bytes())?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py),)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        let bounds = self.0.bounds();
        (bounds.x(), bounds.y(), bounds.width(), bounds.height()).into_pyobject(py)?.hash()
    }
}
