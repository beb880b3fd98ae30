//! Debug drawing.

use std::collections::BTreeMap;

use carom::{Handle, Vec2};
use pyo3::PyVisit;
use pyo3::prelude::*;

use crate::error::{Error, Result, Traversal};
use crate::hit::{Contact, Hit};
use crate::read::{self, Any, named, vector};
use crate::record;
use crate::shape::ShapeOut;
use crate::shape::shape_like::{self, ShapeLike};
use crate::state::{Body, State, World};
use crate::vec2::Vec2Out;
use crate::world::Event;

/// Lines that show what collision sees, for any renderer. What lies outside `view` is left out.
///
/// Each method that adds to it returns the drawing, so calls chain.
#[pyclass(module = "carom")]
pub struct Drawing {
    core: carom::Drawing,
    bodies: BTreeMap<Handle, Py<Body>>,
}

type This<'py> = Bound<'py, Drawing>;

impl Drawing {
    fn edit<'py>(
        slf: This<'py>,
        edit: impl FnOnce(&mut carom::Drawing) -> &mut carom::Drawing,
    ) -> Result<This<'py>> {
        edit(&mut slf.try_borrow_mut().map_err(PyErr::from)?.core);
        Ok(slf)
    }

    /// Draws from a world, and keeps the objects of the bodies that were drawn.
    fn edit_from<'py>(
        slf: This<'py>,
        world: &World,
        edit: impl FnOnce(&mut carom::Drawing, &State) -> Result,
    ) -> Result<This<'py>> {
        let mut this = slf.try_borrow_mut().map_err(PyErr::from)?;
        let (Self { core, bodies }, state) = (&mut *this, world.lock()?);
        let before = core.outlines().len();
        edit(core, &state)?;
        for handle in core.outlines().skip(before).filter_map(|outline| outline.body()) {
            if !bodies.contains_key(&handle) {
                bodies.extend(state.find(slf.py(), handle).map(|body| (handle, body)));
            }
        }
        drop((state, this));
        Ok(slf)
    }
}

#[pymethods]
impl Drawing {
    #[new]
    #[pyo3(signature = (view = None, mark_size = None), text_signature = "(view=None, mark_size=8)")]
    fn new(view: Option<&Any>, mark_size: Option<&Any>) -> Result<Self> {
        let view = view.map(|view| shape_like::rect(view, "view")).transpose()?;
        let mut core = view.map_or_else(carom::Drawing::new, carom::Drawing::within);
        if let Some(size) = mark_size {
            core.mark_size(read::number(size, "mark_size")?)?;
        }
        Ok(Self { core, bodies: BTreeMap::new() })
    }

    /// Adds every enabled body, and over them their hurtboxes and hitboxes.
    fn world<'py>(slf: This<'py>, world: &Any) -> Result<This<'py>> {
        let world = read::instance::<World>(world, "world")?.get();
        Self::edit_from(slf, world, |drawing, state| Ok(_ = drawing.world(&state.core)))
    }

    /// Adds one body, enabled or not, with its hurtboxes and hitboxes.
    fn body<'py>(slf: This<'py>, body: &Any) -> Result<This<'py>> {
        let body = read::instance::<Body>(body, "body")?.get();
        let handle = body.handle_in(body.owner(), "body")?;
        Self::edit_from(slf, body.owner(), |drawing, state| {
            Ok(_ = drawing.body(state.core.body(handle)?))
        })
    }

    /// Adds the contact of every two bodies that overlap, unless both are solids.
    fn overlaps<'py>(slf: This<'py>, world: &Any) -> Result<This<'py>> {
        let world = read::instance::<World>(world, "world")?.get();
        Self::edit_from(slf, world, |drawing, state| Ok(_ = drawing.overlaps(&state.core)))
    }

    /// Adds a shape of the game's own, such as that of a query.
    #[pyo3(signature = (shape, name = None))]
    fn shape<'py>(slf: This<'py>, shape: &Any, name: Option<&Any>) -> Result<This<'py>> {
        let (shape, name) = (ShapeLike::read(shape, "shape")?, read::optional_text(name, "name")?);
        let shape = shape.placed()?;
        Self::edit(slf, |drawing| drawing.shape(&shape, name.as_deref().unwrap_or_default()))
    }

    /// Adds an open line through `points`, such as a ray.
    fn path<'py>(slf: This<'py>, points: &Any) -> Result<This<'py>> {
        let points = read::vectors(points, "points")?;
        points.iter().try_for_each(|point| point.checked("points").map(drop))?;
        Self::edit(slf, |drawing| drawing.path(points))
    }

    /// Adds a point where things touch, and its normal.
    fn mark<'py>(slf: This<'py>, point: &Any, normal: &Any) -> Result<This<'py>> {
        let (point, normal) = (vector(point, "point")?, vector(normal, "normal")?);
        Self::edit(slf, |drawing| drawing.mark(point, normal))
    }

    /// Adds a contact's point and normal.
    fn contact<'py>(slf: This<'py>, contact: &Any) -> Result<This<'py>> {
        let contact = read::instance::<Contact>(contact, "contact")?.get();
        Self::edit(slf, |drawing| drawing.contact(&contact.0))
    }

    /// Adds a hit's point and normal.
    fn hit<'py>(slf: This<'py>, hit: &Any) -> Result<This<'py>> {
        let hit = read::instance::<Hit>(hit, "hit")?.get();
        Self::edit(slf, |drawing| drawing.mark(hit.point.0, hit.normal.0))
    }

    /// Adds the point and normal of an event that has them: a hit, a strike or a clash.
    fn event<'py>(slf: This<'py>, event: &Any) -> Result<This<'py>> {
        let event = read::instance::<Event>(event, "event")?.get();
        Self::edit(slf, |drawing| drawing.event(&event.event))
    }

    /// Adds text, centred above `point`.
    fn label<'py>(slf: This<'py>, point: &Any, text: &Any) -> Result<This<'py>> {
        let (point, text) = (vector(point, "point")?, read::text(text, "text")?);
        Self::edit(slf, |drawing| drawing.label(point, &text))
    }

    /// Every outline, in the order in which to draw them.
    #[getter]
    fn outlines(&self, py: Python) -> Vec<Outline> {
        let convert = |outline: carom::Outline| Outline {
            points: outline.points().iter().copied().map(Vec2Out).collect(),
            closed: outline.closed(),
            role: outline.role().name(),
            name: outline.name().into(),
            body: outline
                .body()
                .and_then(|body| self.bodies.get(&body))
                .map(|body| body.clone_ref(py)),
            color: outline.color().into(),
        };
        self.core.outlines().map(convert).collect()
    }

    /// Every label's point and text.
    #[getter]
    fn labels(&self) -> Vec<(Vec2Out, String)> {
        self.core.labels().map(|(point, text)| (Vec2Out(point), text.into())).collect()
    }

    /// Its view, or if it has none the bounds of all that is in it.
    #[getter]
    fn bounds(&self) -> ShapeOut {
        ShapeOut::of(self.core.bounds())
    }

    /// This drawing as an SVG document, with a key to its colours.
    fn to_svg(&self) -> String {
        self.core.to_svg()
    }

    /// Draws onto a pygame surface, whose top left corner shows the world's point `offset`.
    #[pyo3(
        signature = (surface, offset = Vec2::ZERO, scale = 1.0),
        text_signature = "($self, surface, offset=(0, 0), scale=1)"
    )]
    fn draw(
        slf: &Bound<Self>,
        surface: &Any,
        #[pyo3(from_py_with = named::offset)] offset: Vec2,
        #[pyo3(from_py_with = named::scale)] scale: f64,
    ) -> Result {
        view_of(surface, offset, scale)?;
        shape_like::pygame(slf.py())?
            .call_method1("paint", (slf, surface, Vec2Out(offset), scale))?;
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<Drawing of {} outlines>", self.core.outlines().len())
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        self.bodies.values().try_for_each(|body| visit.call(body))
    }
}

/// The part of the world that `surface` shows.
fn view_of(surface: &Any, offset: Vec2, scale: f64) -> Result<carom::Rect> {
    if !(scale > 0.0 && scale.is_finite()) {
        return Err(Error::value(format_args!("scale must be above 0, but is {scale}")));
    }
    let size = surface.call_method0("get_size");
    let size = size.map_err(|_| Error::wrong_type("surface", "a pygame.Surface", surface))?;
    let size = vector(&size, "the size of surface")? / scale;
    Ok(carom::Rect::new(offset.x, offset.y, size.x, size.y)?)
}

/// Points to join with straight lines. Curves are already cut into short ones.
#[pyclass(frozen, get_all, module = "carom")]
pub struct Outline {
    /// Its points, in the world: two or more.
    points: Vec<Vec2Out>,
    /// Whether the last point is joined to the first.
    closed: bool,
    /// What it stands for, such as "solid", "actor", "one-way", "hitbox" or "normal".
    role: &'static str,
    /// The name of a body's layer, of a hitbox or hurtbox, or of an added shape.
    name: String,
    /// The body that it belongs to, or `None`.
    body: Option<Py<Body>>,
    /// Red, green and blue that suit a dark ground.
    color: (u8, u8, u8),
}

#[pymethods]
impl Outline {
    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["role", "name", "closed", "points"])
    }

    fn __traverse__(&self, visit: PyVisit) -> Traversal {
        visit.call(&self.body)
    }
}

#[pymethods]
impl World {
    /// Draws the outlines of all bodies and boxes onto a pygame surface.
    ///
    /// The surface's top left corner shows the world's point `offset`. With `contacts`, it also marks
    /// where bodies overlap.
    #[pyo3(
        signature = (surface, offset = Vec2::ZERO, scale = 1.0, contacts = false),
        text_signature = "($self, surface, offset=(0, 0), scale=1, contacts=False)"
    )]
    fn draw(
        slf: &Bound<Self>,
        surface: &Any,
        #[pyo3(from_py_with = named::offset)] offset: Vec2,
        #[pyo3(from_py_with = named::scale)] scale: f64,
        #[pyo3(from_py_with = named::flag)] contacts: bool,
    ) -> Result {
        let core = carom::Drawing::within(view_of(surface, offset, scale)?);
        let mut drawing = Bound::new(slf.py(), Drawing { core, bodies: BTreeMap::new() })?;
        drawing = Drawing::world(drawing, slf)?;
        if contacts {
            drawing = Drawing::overlaps(drawing, slf)?;
        }
        Drawing::draw(&drawing, surface, offset, scale)
    }
}
