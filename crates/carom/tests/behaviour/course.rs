//! A platformer's scene, written once in pixels and played mirrored, far off and in metres.

use carom::{Body, Capsule, Circle, Handle, Mask, Move, Polygon, Rect, Shape, Vec2, Walk, World};

/// A shape in a course's own coordinates.
#[derive(Clone, Debug)]
pub enum Figure {
    Rect(f64, f64, f64, f64),
    Circle(f64, f64, f64),
    /// With no radius it is a segment.
    Capsule((f64, f64), (f64, f64), f64),
    Polygon(Vec<(f64, f64)>),
}

pub const BOX: Figure = Figure::Rect(-5.0, -20.0, 10.0, 20.0);
pub const CAPSULE: Figure = Figure::Capsule((0.0, -6.0), (0.0, -14.0), 6.0);
pub const BALL: Figure = Figure::Circle(0.0, -6.0, 6.0);

pub fn gem() -> Figure {
    let right = [(2.5, 0.0), (5.0, -3.75), (5.0, -16.0)];
    Figure::Polygon(
        right.into_iter().chain(right.map(|(x, y)| (-x, y)).into_iter().rev()).collect(),
    )
}

pub fn diamond() -> Figure {
    Figure::Polygon(vec![(0.0, 0.0), (5.0, -8.0), (0.0, -16.0), (-5.0, -8.0)])
}

/// Bodies whose position is the middle of their feet.
pub fn walkers() -> [Figure; 5] {
    [BOX, CAPSULE, BALL, gem(), diamond()]
}

/// Where a course's own coordinates lie in the world.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub is_mirrored: bool,
    pub offset: Vec2,
    /// The length of a pixel.
    pub unit: f64,
}

impl View {
    pub const PLAIN: Self = Self { is_mirrored: false, offset: Vec2::ZERO, unit: 1.0 };

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let far = Vec2::new(3_000_000.1, -700_000.7);
        [(Vec2::ZERO, 1.0), (far, 1.0), (Vec2::new(0.3, 0.1), 0.02)].into_iter().flat_map(
            |(offset, unit)| [false, true].map(|is_mirrored| Self { is_mirrored, offset, unit }),
        )
    }

    /// A mask's pixels cannot be scaled.
    pub fn in_pixels() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|view| view.unit == 1.0)
    }

    pub fn vector(&self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new(if self.is_mirrored { -x } else { x }, y) * self.unit
    }

    pub fn local_vector(&self, vector: Vec2) -> Vec2 {
        self.vector(vector) / (self.unit * self.unit)
    }

    pub fn shape(&self, figure: &Figure) -> Shape {
        match *figure {
            Figure::Rect(x, y, width, height) => {
                let corner = self.vector((if self.is_mirrored { x + width } else { x }, y));
                Rect::new(corner.x, corner.y, width * self.unit, height * self.unit).unwrap().into()
            }
            Figure::Circle(x, y, radius) => {
                let center = self.vector((x, y));
                Circle::new(center.x, center.y, radius * self.unit).unwrap().into()
            }
            Figure::Capsule(a, b, radius) => {
                Capsule::new(self.vector(a), self.vector(b), radius * self.unit).unwrap().into()
            }
            Figure::Polygon(ref points) => {
                Polygon::new(points.iter().map(|&point| self.vector(point))).unwrap().into()
            }
        }
    }
}

/// A world with one walker.
pub struct Course {
    pub world: World,
    pub view: View,
    pub hero: Handle,
    pub walk: Walk,
    /// What `adjust` has left of the fall.
    pub fall: f64,
    /// Names the course in a failure.
    pub name: String,
}

/// A course for each walker in each view.
pub fn courses(start: (f64, f64)) -> impl Iterator<Item = Course> {
    let views = move |figure| View::all().map(move |view| Course::new(view, &figure, start));
    walkers().into_iter().flat_map(views)
}

impl Course {
    pub fn new(view: View, figure: &Figure, start: (f64, f64)) -> Self {
        let mut world = World::new();
        let body = Body::new(view.shape(figure)).position(view.offset + view.vector(start));
        let hero = world.add_actor(body, ()).unwrap();
        let name = format!("{figure:?} in {view:?}");
        Self { world, view, hero, walk: Walk::new(), fall: 0.0, name }
    }

    pub fn solid(&mut self, figure: &Figure) -> Handle {
        let body = Body::new(self.view.shape(figure)).position(self.view.offset);
        self.world.add_solid(body, ()).unwrap()
    }

    pub fn platform(&mut self, figure: &Figure) -> Handle {
        let body = Body::new(self.view.shape(figure)).position(self.view.offset);
        self.world.add_solid(body.one_way(Vec2::UP), ()).unwrap()
    }

    pub fn mask(&mut self, mask: &Mask) -> Handle {
        let shape = Shape::from(mask).flipped(self.view.is_mirrored, false);
        self.world.add_solid(Body::new(shape).position(self.view.offset), ()).unwrap()
    }

    /// A wide floor at y = 100.
    pub fn floor(&mut self) -> Handle {
        self.solid(&Figure::Rect(-200.0, 100.0, 1000.0, 20.0))
    }

    pub fn step_and_snap(&mut self, step: f64, snap: f64) {
        self.walk =
            self.walk.step_height(step * self.view.unit).snap_distance(snap * self.view.unit);
    }

    pub fn position(&self) -> Vec2 {
        self.view.local_vector(self.world.body(self.hero).unwrap().position() - self.view.offset)
    }

    pub fn teleport(&mut self, position: impl Into<Vec2>) {
        self.world.set_position(self.hero, self.view.offset + self.view.vector(position)).unwrap();
    }

    pub fn walk(&mut self, delta: impl Into<Vec2>) -> Move {
        self.world.move_and_walk(self.hero, self.view.vector(delta), self.walk).unwrap()
    }

    /// One tick at this speed, under gravity.
    pub fn tick(&mut self, speed: f64) -> Move {
        let velocity = (speed, self.fall + 0.5);
        let made = self.walk(velocity);
        self.fall = self.view.local_vector(made.adjust(self.view.vector(velocity))).y;
        made
    }

    pub fn run(&mut self, speed: f64, ticks: usize) {
        (0..ticks).for_each(|_| drop(self.tick(speed)));
    }

    #[track_caller]
    pub fn assert_at(&self, expected: impl Into<Vec2>, what: impl std::fmt::Debug) {
        let (found, expected) = (self.position(), expected.into());
        let is_there = (found - expected).length() <= 1e-5 / self.view.unit;
        assert!(is_there, "at {found}, not {expected}: {} {what:?}", self.name);
    }

    /// Checks that holding this speed moves the body no more, and that it is on the floor.
    #[track_caller]
    pub fn assert_at_rest(&mut self, speed: f64, what: impl std::fmt::Debug) {
        let rest = self.position();
        for _ in 0..12 {
            let made = self.tick(speed);
            self.assert_at(rest, &what);
            assert!(made.on_floor(), "off the floor at {rest}: {} {what:?} {made:?}", self.name);
        }
    }
}
