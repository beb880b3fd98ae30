//! A scene written once and played mirrored, turned and far from the origin.

use std::f64::consts::FRAC_PI_2;

use carom::{Body, Circle, Handle, Move, Polygon, Rect, Shape, Slide, Vec2, Walk, World};

pub fn rect(
    x: impl Into<f64>,
    y: impl Into<f64>,
    width: impl Into<f64>,
    height: impl Into<f64>,
) -> Shape {
    Rect::new(x.into(), y.into(), width.into(), height.into()).unwrap().into()
}

pub fn circle(x: impl Into<f64>, y: impl Into<f64>, radius: impl Into<f64>) -> Shape {
    Circle::new(x.into(), y.into(), radius.into()).unwrap().into()
}

pub fn polygon(points: &[(i32, i32)]) -> Shape {
    Polygon::new(points.iter().copied()).unwrap().into()
}

pub fn tiles(rows: &[&str]) -> Shape {
    carom::TileMap::from_rows(rows, (16, 16)).unwrap().into()
}

/// Where a scene's own coordinates lie in the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    is_mirrored: bool,
    angle: f64,
    offset: Vec2,
}

impl Frame {
    /// Mirrored or not, at each quarter turn and at one odd angle, near and far.
    pub fn all() -> impl Iterator<Item = Self> {
        let angles = [0.0, FRAC_PI_2, 2.0 * FRAC_PI_2, -FRAC_PI_2, 0.61];
        let offsets = [Vec2::ZERO, Vec2::new(1e6, -1e6)];
        angles.into_iter().flat_map(move |angle| {
            offsets.into_iter().flat_map(move |offset| {
                [false, true].map(|is_mirrored| Self { is_mirrored, angle, offset })
            })
        })
    }

    pub fn keeps_axes(&self) -> bool {
        self.angle % FRAC_PI_2 == 0.0
    }

    pub fn is_upright(&self) -> bool {
        self.angle == 0.0
    }

    pub fn vector(&self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new(if self.is_mirrored { -x } else { x }, y).rotated(self.angle)
    }

    /// A turn of the scene's own, which a mirror reverses.
    pub fn turn(&self, turn: f64) -> f64 {
        if self.is_mirrored { -turn } else { turn }
    }

    /// The scene's own angle of a body that lies at `angle`.
    pub fn local_angle(&self, angle: f64) -> f64 {
        self.turn(angle - self.angle)
    }

    pub fn point(&self, point: impl Into<Vec2>) -> Vec2 {
        self.vector(point) + self.offset
    }

    pub fn local(&self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = (point - self.offset).rotated(-self.angle);
        Vec2::new(if self.is_mirrored { -x } else { x }, y)
    }

    pub fn shape(&self, shape: &Shape) -> Shape {
        let turned = shape.flipped(self.is_mirrored, false).rotated(self.angle).unwrap();
        turned.translated(self.offset).unwrap()
    }

    pub fn body(&self, shape: &Shape, position: impl Into<Vec2>) -> Body {
        Body::new(shape.flipped(self.is_mirrored, false))
            .angle(self.angle)
            .position(self.point(position))
    }

    /// Exact wherever the frame allows it.
    #[track_caller]
    pub fn assert_vector(&self, found: Vec2, expected: impl Into<Vec2>) {
        let (expected, tolerance) =
            (self.vector(expected), if self.keeps_axes() { 0.0 } else { 1e-7 });
        assert!((found - expected).length() <= tolerance, "{found} is not {expected} in {self:?}");
    }

    #[track_caller]
    pub fn assert_near(&self, found: f64, expected: f64) {
        assert!((found - expected).abs() <= 1e-7, "{found} is not {expected} in {self:?}");
    }
}

/// A world that is built and moved in a frame's own coordinates.
pub struct Stage {
    pub world: World,
    pub frame: Frame,
}

pub fn stages() -> impl Iterator<Item = Stage> {
    Frame::all().map(|frame| Stage { world: World::new(), frame })
}

impl Stage {
    pub fn solid(&mut self, shape: Shape) -> Handle {
        self.world.add_solid(self.frame.body(&shape, (0, 0)), ()).unwrap()
    }

    pub fn platform(&mut self, shape: Shape) -> Handle {
        self.world.add_solid(self.frame.body(&shape, (0, 0)).one_way(Vec2::UP), ()).unwrap()
    }

    pub fn actor(&mut self, shape: Shape, position: impl Into<Vec2>) -> Handle {
        self.world.add_actor(self.frame.body(&shape, position), ()).unwrap()
    }

    /// A box whose position is its top left corner.
    pub fn boxed(&mut self, x: i32, y: i32, width: i32, height: i32) -> Handle {
        self.actor(rect(0, 0, width, height), (x, y))
    }

    pub fn walk(&mut self, body: Handle, delta: impl Into<Vec2>) -> Move {
        self.walk_with(body, delta, Walk::new())
    }

    pub fn walk_with(&mut self, body: Handle, delta: impl Into<Vec2>, options: Walk) -> Move {
        let options = options.up(self.frame.vector(Vec2::UP));
        self.world.move_and_walk(body, self.frame.vector(delta), options).unwrap()
    }

    pub fn slide(&mut self, body: Handle, delta: impl Into<Vec2>) -> Move {
        self.nudged_slide(body, delta, 0.0)
    }

    pub fn nudged_slide(&mut self, body: Handle, delta: impl Into<Vec2>, nudge: f64) -> Move {
        self.world
            .move_and_slide(body, self.frame.vector(delta), Slide::new().corner_nudge(nudge))
            .unwrap()
    }

    pub fn stop(&mut self, body: Handle, delta: impl Into<Vec2>) -> Move {
        self.world.move_and_stop(body, self.frame.vector(delta)).unwrap()
    }

    pub fn carry(&mut self, solid: Handle, delta: impl Into<Vec2>) -> carom::Carry {
        self.world.move_and_carry(solid, self.frame.vector(delta)).unwrap()
    }

    pub fn teleport(&mut self, body: Handle, position: impl Into<Vec2>) {
        self.world.set_position(body, self.frame.point(position)).unwrap();
    }

    pub fn position(&self, body: Handle) -> Vec2 {
        self.frame.local(self.world.body(body).unwrap().position())
    }

    /// Exact wherever the frame allows it.
    #[track_caller]
    pub fn assert_at(&self, body: Handle, expected: impl Into<Vec2>) {
        self.assert_within(body, expected, if self.frame.keeps_axes() { 0.0 } else { 1e-6 });
    }

    #[track_caller]
    pub fn assert_within(&self, body: Handle, expected: impl Into<Vec2>, tolerance: f64) {
        let (found, expected) = (self.position(body), expected.into());
        assert!(
            (found - expected).length() <= tolerance,
            "at {found}, not {expected}, in {:?}",
            self.frame
        );
    }
}
