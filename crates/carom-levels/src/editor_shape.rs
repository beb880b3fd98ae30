//! What editors draw, as carom's shapes.

use std::f64::consts::FRAC_PI_2;

use carom::{Capsule, Circle, ErrorKind, Polygon, Rect, Segment, Shape, Vec2};

use crate::affine::Affine;
use crate::error::Result;

/// How far a polygon may lie inside the ellipse that it stands for, in pixels.
const CURVE_TOLERANCE: f64 = 0.05;
/// Cutting a crossed outline into loops takes time by the square of its points.
const MOST_POINTS_TO_SPLIT: usize = 2048;

/// A drawn thing. One with a size has its top-left corner at the origin.
#[derive(Clone, Debug)]
pub enum EditorShape {
    Box(Vec2),
    Ellipse(Vec2),
    Capsule(Vec2),
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

/// A figure's shapes, and what was wrong with its outline.
pub struct ConvertedShapes {
    pub shapes: Vec<Shape>,
    pub defect: Option<Defect>,
}

pub struct Defect {
    pub what: &'static str,
    pub position: Vec2,
}

impl EditorShape {
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => points,
            _ => &[],
        }
    }

    /// The shapes that cover this figure when it is drawn through `view`.
    pub fn draw(&self, view: Affine) -> Result<ConvertedShapes> {
        let seen = || self.points().iter().map(|point| view.point(*point)).collect::<Vec<_>>();
        let shapes = match self {
            Self::Box(size) => vec![rectangle(*size, view)?],
            Self::Ellipse(size) => {
                let unit = Vec2::new(1.0, 1.0);
                vec![capsule(unit, Affine::scale(size.x, size.y).then(view))?]
            }
            Self::Capsule(size) => vec![capsule(*size, view)?],
            Self::Polygon(points) | Self::Polyline(points) if points.is_empty() => {
                let defect = Some(Defect { what: "has no points", position: view.shift });
                return Ok(ConvertedShapes { shapes: vec![rectangle(Vec2::ZERO, view)?], defect });
            }
            Self::Polygon(_) => return polygon(&seen()),
            Self::Polyline(_) => segments(&seen())?,
        };
        Ok(ConvertedShapes { shapes, defect: None })
    }
}

/// The smallest upright rectangle around some points, of which there is at least one.
pub fn around(points: impl IntoIterator<Item = Vec2>) -> Result<Rect> {
    let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for point in points {
        for (axis, value) in [point.x + 0.0, point.y + 0.0].into_iter().enumerate() {
            low[axis] = low[axis].min(value);
            high[axis] = high[axis].max(value);
        }
    }
    Ok(Rect::new(low[0], low[1], high[0] - low[0], high[1] - low[1])?)
}

pub fn corners(rect: &Rect) -> [Vec2; 2] {
    [Vec2::new(rect.left(), rect.top()), Vec2::new(rect.right(), rect.bottom())]
}

pub fn rectangle(size: Vec2, view: Affine) -> Result<Shape> {
    let corners = [Vec2::ZERO, Vec2::new(size.x, 0.0), size, Vec2::new(0.0, size.y)];
    let corners = corners.map(|corner| view.point(corner));
    Ok(if view.keeps_axes() || size == Vec2::ZERO {
        around(corners)?.into()
    } else if size.x == 0.0 || size.y == 0.0 {
        Segment::new(corners[0], corners[2])?.into()
    } else {
        Polygon::new(corners)?.into()
    })
}

/// The capsule that fills a box: a circle if the box is square, a polygon if the view stretches it.
fn capsule(size: Vec2, view: Affine) -> Result<Shape> {
    let radius = size.x.abs().min(size.y.abs()) / 2.0;
    let (center, reach) = (size / 2.0, Vec2::new(size.x.abs(), size.y.abs()) / 2.0);
    let reach = reach - Vec2::new(radius, radius);
    if view.x.cross(view.y) == 0.0 || radius == 0.0 {
        return Ok(Segment::new(view.point(Vec2::ZERO), view.point(size))?.into());
    }
    if let Some(scale) = view.uniform_scale() {
        let (a, b) = (view.point(center - reach), view.point(center + reach));
        return Ok(if a == b {
            Circle::new(a.x, a.y, radius * scale)?.into()
        } else {
            Capsule::new(a, b, radius * scale)?.into()
        });
    }
    // A chord that spans the angle `a` lies about `r * a * a / 8` inside its arc.
    let longest = radius * view.x.length().max(view.y.length());
    let steps = (FRAC_PI_2 * (longest / (8.0 * CURVE_TOLERANCE)).sqrt()).ceil().clamp(4.0, 64.0);
    let mut points = Vec::new();
    for (quarter, (x, y)) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].iter().enumerate()
    {
        let pivot = center + Vec2::new(reach.x * x, reach.y * y);
        for step in 0..=steps as u32 {
            let angle = (quarter as f64 + f64::from(step) / steps) * FRAC_PI_2;
            points.push(view.point(pivot + Vec2::new(radius, 0.0).rotated(angle)));
        }
    }
    points.dedup();
    let first = points[0];
    points.pop_if(|last| *last == first);
    Ok(Polygon::new(points)?.into())
}

fn segments(points: &[Vec2]) -> Result<Vec<Shape>> {
    let mut ends: Vec<_> = points.windows(2).filter(|ends| ends[0] != ends[1]).collect();
    if ends.is_empty() {
        ends.push(&points[..1]);
    }
    ends.iter().map(|ends| Ok(Segment::new(ends[0], ends[ends.len() - 1])?.into())).collect()
}

fn polygon(points: &[Vec2]) -> Result<ConvertedShapes> {
    let far = points.iter().map(|point| *point - points[0]).find(|side| *side != Vec2::ZERO);
    let flat = far.is_none_or(|far| points.iter().all(|at| far.cross(*at - points[0]) == 0.0));
    if flat {
        let defect = Some(Defect { what: "encloses nothing", position: points[0] });
        return Ok(ConvertedShapes { shapes: segments(points)?, defect });
    }
    if let Some(polygon) = simple_polygon(points)? {
        return Ok(ConvertedShapes { shapes: vec![polygon], defect: None });
    }
    let loops = split_into_loops(points);
    let mut defect =
        Defect { what: "crosses itself, so each loop is filled", position: loops[0][0] };
    let mut shapes = Vec::new();
    for mut outline in loops {
        if let Some(polygon) = simple_polygon(&outline)? {
            shapes.push(polygon);
        } else {
            defect.what = "crosses itself, and part of it is only an outline";
            outline.push(outline[0]);
            shapes.extend(segments(&outline)?);
        }
    }
    Ok(ConvertedShapes { shapes, defect: Some(defect) })
}

fn simple_polygon(points: &[Vec2]) -> Result<Option<Shape>> {
    match Polygon::new(points.iter().copied()) {
        Ok(polygon) => Ok(Some(polygon.into())),
        Err(error) if error.kind() == ErrorKind::InvalidPolygon => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Walks an outline, and cuts off a loop each time it meets its own path. A loop begins at its crossing.
fn split_into_loops(points: &[Vec2]) -> Vec<Vec<Vec2>> {
    if points.len() > MOST_POINTS_TO_SPLIT {
        return vec![points.to_vec()];
    }
    let mut loops = Vec::new();
    let mut path = vec![points[0]];
    for &next in points[1..].iter().chain(&points[..1]) {
        while let Some((edge, crossing)) = first_intersection(&path, next) {
            loops.push([crossing].into_iter().chain(path.drain(edge + 1..)).collect());
            path.push(crossing);
        }
        path.push(next);
    }
    if path.iter().any(|point| *point != points[0]) {
        loops.push(path);
    }
    loops
}

/// Which edge of `path` a step from its end to `next` meets first, and where.
fn first_intersection(path: &[Vec2], next: Vec2) -> Option<(usize, Vec2)> {
    let (&from, earlier) = path.split_last()?;
    let step = next - from;
    let meetings = earlier.windows(2).enumerate().filter_map(|(index, ends)| {
        let (edge, gap) = (ends[1] - ends[0], ends[0] - from);
        let [along, across] = [edge, step].map(|side| gap.cross(side) / step.cross(edge));
        (along > 0.0 && along <= 1.0 && (0.0..=1.0).contains(&across)).then_some((along, index))
    });
    let (along, index) = meetings.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((index, if along == 1.0 { next } else { from + step * along }))
}
