//! Seeded crowds.

use carom::{Body, Capsule, Circle, Handle, Polygon, Rect, Shape, Vec2, World};
use fastrand::Rng;

/// Whole numbers half of the time, since flush faces and exact ties are where faults hide.
pub fn point(rng: &mut Rng, side: f64) -> Vec2 {
    let point = Vec2::new(rng.f64(), rng.f64()) * side;
    if rng.bool() { Vec2::new(point.x.round(), point.y.round()) } else { point }
}

pub fn rect(rng: &mut Rng) -> Shape {
    let size = point(rng, 16.0) + Vec2::new(8.0, 8.0);
    Rect::new(0.0, 0.0, size.x, size.y).unwrap().into()
}

pub fn rect_or_circle(rng: &mut Rng) -> Shape {
    let Vec2 { x, y } = point(rng, 12.0);
    if rng.bool() { rect(rng) } else { Circle::new(x, -x, y).unwrap().into() }
}

pub fn any_shape(rng: &mut Rng) -> Shape {
    match rng.u8(..8) {
        0 => Capsule::new(Vec2::ZERO, point(rng, 20.0), 3.0).unwrap().into(),
        1 => Polygon::new([(0, 0), (20, 0), (6, 6), (0, 20)]).unwrap().into(),
        _ => rect_or_circle(rng),
    }
}

pub struct Crowd {
    pub world: World,
    pub handles: Vec<Handle>,
    pub positions: Vec<Vec2>,
    pub side: f64,
    pub rng: Rng,
}

impl Crowd {
    /// Each body overlaps about one other. One in ten is on the layer `"few"`.
    pub fn new(count: usize, corner: Vec2, shape: fn(&mut Rng) -> Shape) -> Self {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(count as u64));
        let side = 32.0 * (count as f64).sqrt();
        let layers = ["many", "few"].map(|name| world.layer(name).unwrap());
        let positions: Vec<_> = (0..count).map(|_| corner + point(&mut rng, side)).collect();
        let bodies = positions.iter().enumerate().map(|(number, &position)| {
            Body::new(shape(&mut rng))
                .position(position)
                .layer(layers[usize::from(number % 10 == 0)])
        });
        let handles = bodies.map(|body| world.add(body, ()).unwrap()).collect();
        Self { world, handles, positions, side, rng }
    }

    /// Moves the first `count` bodies a little.
    pub fn shake(&mut self, count: usize) {
        for position in &mut self.positions[..count] {
            *position += point(&mut self.rng, 4.0) - point(&mut self.rng, 4.0);
        }
        self.world.set_positions(&self.handles[..count], &self.positions[..count]).unwrap();
    }
}
