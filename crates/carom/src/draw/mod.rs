//! A world as outlines, for any renderer or as SVG.

mod bodies;
mod outline;
mod rounding;
mod svg;

use std::sync::Arc;

use outline::OutlineInfo;
pub use outline::{Outline, Role};

use crate::error::Result;
use crate::events::Event;
use crate::math::{Aabb, Vec2, check};
use crate::narrow::{Contact, Hit};
use crate::shape::{AsShape, Placed, Rect};

/// Lines that show what collision sees. Curves are already cut into short lines, so a renderer
/// needs nothing but a way to draw those.
///
/// ```
/// use carom::{Drawing, Rect, World};
///
/// let mut world = World::new();
/// world.add_solid(Rect::new(0.0, 100.0, 400.0, 20.0)?, ())?;
///
/// let drawing = Drawing::of(&world);
/// for outline in drawing.outlines() {
///     for (from, to) in outline.lines() {
///         println!("a line from {from} to {to} in {:?}", outline.color());
///     }
/// }
/// assert!(drawing.to_svg().starts_with("<svg"));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("debug_draw", "gizmos"))]
pub struct Drawing {
    view: Option<Aabb>,
    mark_size: f64,
    tags: Vec<OutlineInfo>,
    strokes: Vec<Polyline>,
    points: Vec<Vec2>,
    labels: Vec<(Vec2, Arc<str>)>,
}

/// A run of a drawing's points.
#[derive(Clone, Debug)]
struct Polyline {
    tag: usize,
    points: std::ops::Range<usize>,
    is_closed: bool,
}

impl Default for Drawing {
    fn default() -> Self {
        Self::new()
    }
}

impl Drawing {
    /// An empty drawing that takes all that it is given.
    pub fn new() -> Self {
        let (tags, strokes, points, labels) = Default::default();
        Self { view: None, mark_size: 8.0, tags, strokes, points, labels }
    }

    /// An empty drawing that leaves out what lies outside `view`, such as the camera's.
    pub fn within(view: Rect) -> Self {
        Self { view: Some(view.to_bounds()), ..Self::new() }
    }

    /// Sets the length of the normals that are added from now on. The default is 8.
    pub fn mark_size(&mut self, size: f64) -> Result<&mut Self> {
        self.mark_size = check::length("size", size)?;
        Ok(self)
    }

    /// Adds a shape of the game's own, such as that of a query.
    pub fn shape(&mut self, shape: &impl AsShape, name: &str) -> &mut Self {
        self.trace(OutlineInfo::new(Role::Shape, name), shape.placed());
        self
    }

    /// Adds an open line through `points`, such as a ray or the way that a body took.
    pub fn path(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> &mut Self {
        self.tags.push(OutlineInfo::new(Role::Path, ""));
        self.stroke(points.into_iter().map(Into::into), false);
        self
    }

    /// Adds a point where things touch, and its normal.
    pub fn mark(&mut self, point: impl Into<Vec2>, normal: impl Into<Vec2>) -> &mut Self {
        let (point, reach) = (point.into(), self.mark_size / 4.0);
        self.tags.push(OutlineInfo::new(Role::Contact, ""));
        let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
        self.stroke(diamond.map(|corner| point + corner * reach), true);
        if let Some(normal) = normal.into().normalized() {
            self.tags.push(OutlineInfo::new(Role::Normal, ""));
            self.arrow(point, normal * self.mark_size);
        }
        self
    }

    /// Adds a contact's point and normal.
    pub fn contact(&mut self, contact: &Contact) -> &mut Self {
        self.mark(contact.point, contact.normal)
    }

    /// Adds a hit's point and normal.
    pub fn hit<B>(&mut self, hit: &Hit<B>) -> &mut Self {
        self.mark(hit.point, hit.normal)
    }

    /// Adds the point and normal of an event that has them: a hit, a strike or a clash.
    pub fn event(&mut self, event: &Event) -> &mut Self {
        match event.point.zip(event.normal) {
            Some((point, normal)) => self.mark(point, normal),
            None => self,
        }
    }

    /// Adds text, centred above `point`.
    pub fn label(&mut self, point: impl Into<Vec2>, text: &str) -> &mut Self {
        let point = point.into();
        if point.is_valid() && self.shows(&Aabb::at(point)) {
            self.labels.push((point, text.into()));
        }
        self
    }

    /// Every outline, in the order in which to draw them.
    pub fn outlines(&self) -> impl ExactSizeIterator<Item = Outline<'_>> {
        self.strokes.iter().map(|stroke| self.outline(stroke))
    }

    /// Every label and its point.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = (Vec2, &str)> {
        self.labels.iter().map(|(point, text)| (*point, &**text))
    }

    /// Its view, or if it has none the bounds of all that is in it.
    pub fn bounds(&self) -> Rect {
        let points = self.points.iter().chain(self.labels.iter().map(|(point, _)| point));
        let around = Some(Aabb::around(points.copied())).filter(|it| *it != Aabb::EMPTY);
        Rect::from_bounds(self.view.or(around).unwrap_or_default())
    }

    fn outline(&self, stroke: &Polyline) -> Outline<'_> {
        let points = &self.points[stroke.points.clone()];
        Outline { tag: &self.tags[stroke.tag], points, is_closed: stroke.is_closed }
    }

    fn shows(&self, bounds: &Aabb) -> bool {
        self.view.is_none_or(|view| view.meets(bounds))
    }

    /// Adds a stroke under the last tag, unless it is out of view or its points are not numbers.
    fn stroke(&mut self, points: impl IntoIterator<Item = Vec2>, is_closed: bool) {
        let start = self.points.len();
        self.points.extend(points);
        let added = &self.points[start..];
        let is_sound = added.len() > 1 && added.iter().all(|point| point.length() < 1e30);
        if is_sound && self.shows(&Aabb::around(added.iter().copied())) {
            let (tag, points) = (self.tags.len() - 1, start..self.points.len());
            self.strokes.push(Polyline { tag, points, is_closed });
        } else {
            self.points.truncate(start);
        }
    }

    fn arrow(&mut self, from: Vec2, along: Vec2) {
        let (tip, back) = (from + along, along * -0.3);
        let side = Vec2::new(-back.y, back.x) * 0.6;
        self.stroke([from, tip, tip + back + side, tip, tip + back - side], false);
    }

    /// Adds the outlines of a shape, with an arrow on each of its one-way tiles.
    fn trace(&mut self, tag: OutlineInfo, shape: Placed<'_>) {
        let view = self.view.unwrap_or_else(|| shape.world_bounds().inflated(1.0));
        let mut facings = Vec::new();
        self.tags.push(tag);
        shape.visit_outlines(&view, &mut |figure| {
            if figure.radius > 0.0 {
                self.stroke(rounding::around(figure.points, figure.radius), true);
            } else if let [point] = *figure.points {
                self.stroke(rounding::around(&[point], self.mark_size / 16.0), true);
            } else {
                self.stroke(figure.points.iter().copied(), figure.points.len() > 2);
            }
            let middle = || Aabb::around(figure.points.iter().copied()).center();
            facings.extend(figure.one_way.map(|facing| (middle(), facing)));
        });
        self.point_out(&facings);
    }

    /// Adds arrows that show where the thing just traced is one-way.
    fn point_out(&mut self, facings: &[(Vec2, Vec2)]) {
        if let (Some(last), false) = (self.tags.last(), facings.is_empty()) {
            self.tags.push(OutlineInfo { role: Role::OneWay, ..last.clone() });
            for &(middle, facing) in facings {
                let along = facing * self.mark_size;
                self.arrow(middle - along * 0.5, along);
            }
        }
    }
}
