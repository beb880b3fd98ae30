//! A world that follows a scene.

use carom::{Body, Circle, Handle, Layer, Rect, Shape, World};
use scenes::{ENEMIES, Kind, Scene};

pub struct Crowd {
    pub world: World<()>,
    pub handles: Vec<Handle>,
    /// The layer of the movers or the enemies, and that of the still bodies or the bullets.
    pub layers: [Layer; 2],
}

pub fn shape([width, height]: [f64; 2], is_circle: bool) -> Shape {
    if is_circle {
        Circle::new(0.0, 0.0, width).unwrap().into()
    } else {
        Rect::new(-width, -height, 2.0 * width, 2.0 * height).unwrap().into()
    }
}

impl Crowd {
    pub fn new(scene: &Scene) -> Self {
        let mut world = World::new();
        let layers = ["first", "second"].map(|name| world.layer(name).unwrap());
        let mut crowd = Self { world, handles: Vec::new(), layers };
        crowd.handles = (0..scene.count()).map(|i| crowd.add(scene, i)).collect();
        crowd
    }

    fn add(&mut self, scene: &Scene, i: usize) -> Handle {
        let is_bullets = scene.kind == Kind::Bullets;
        let layer = self.layers[usize::from(i >= if is_bullets { ENEMIES } else { scene.movers })];
        let body = Body::new(shape(scene.half_sizes[i], is_bullets));
        self.world.add(body.position(scene.centers[i]).layer(layer), ()).unwrap()
    }

    /// Tells the world what the scene's last step did.
    pub fn follow(&mut self, scene: &Scene) {
        for &i in &scene.respawned {
            self.world.remove(self.handles[i]).unwrap();
            self.handles[i] = self.add(scene, i);
        }
        let movers = ..scene.movers;
        self.world.set_positions(&self.handles[movers], &scene.centers[movers]).unwrap();
    }

    /// The same step, as a swept move of each body.
    pub fn sweep(&mut self, scene: &Scene) {
        for (&body, &velocity) in self.handles.iter().zip(&scene.velocities) {
            self.world.move_and_stop(body, velocity).unwrap();
        }
    }
}
