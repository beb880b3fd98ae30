//! A crowd's strikes, against every pair of boxes swept plainly.

use std::collections::BTreeSet;

use carom::{
    Body, Capsule, Circle, Handle, Hitbox, Polygon, Repeat, Shape, Vec2, World, sweep_both,
};
use fastrand::Rng;

use crate::{rect, strikes};

fn some_shape(rng: &mut Rng) -> Shape {
    let shape: Shape = match rng.u8(..4) {
        0 => rect(0, 0, rng.i32(1..20), rng.i32(1..20)).into(),
        1 => Circle::new(0.0, 0.0, 1.0 + rng.f64() * 8.0).unwrap().into(),
        2 => Capsule::new((0, 0), (rng.i32(-9..9), 12), 2.0).unwrap().into(),
        _ => Polygon::new([(0, 0), (20, 10), (0, 20), (6, 10)]).unwrap().into(),
    };
    shape.translated((rng.f64() * 30.0 - 15.0, rng.f64() * 30.0 - 15.0)).unwrap()
}

struct Brawler {
    body: Handle,
    hitbox: Shape,
    hurtbox: Shape,
    team: Option<&'static str>,
}

impl Brawler {
    /// One of its shapes, mirrored and placed without the world's help.
    fn place(&self, world: &World, shape: &Shape) -> Shape {
        let body = world.body(self.body).unwrap();
        let mirrored = shape.flipped(true, false).translated((10, 0)).unwrap();
        let shape = if body.fighter().mirrored() { &mirrored } else { shape };
        shape.rotated(body.angle()).unwrap().translated(body.position()).unwrap()
    }
}

#[test]
fn a_crowd_strikes_as_every_pair_of_boxes_does() {
    let mut total = 0;
    for seed in 0..12 {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        let origin = if seed % 2 == 0 { Vec2::ZERO } else { Vec2::new(3e7, -5e6) };
        let join = |_| {
            let position = origin + Vec2::new(rng.f64(), rng.f64()) * 400.0;
            let body = Body::new(rect(0, 0, 10, 10)).position(position).angle(rng.f64() * 6.0);
            let (body, team) =
                (world.add(body, ()).unwrap(), [None, Some("a"), Some("b")][rng.usize(..3)]);
            let (hitbox, hurtbox) = (some_shape(&mut rng), some_shape(&mut rng));
            world.set_hitbox(body, Hitbox::new(&hitbox).with_repeat(Repeat::Every(1))).unwrap();
            world.set_hurtbox(body, &hurtbox).unwrap();
            world.set_team(body, team).unwrap();
            world.set_mirrored(body, rng.bool()).unwrap();
            Brawler { body, hitbox, hurtbox, team }
        };
        let crowd: Vec<Brawler> = (0..50).map(join).collect();
        for _ in 0..4 {
            let mut launch = |it: &Brawler| {
                let speed = [0.0, 5.0, 300.0][rng.usize(..3)];
                let delta = Vec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * speed;
                let start = (it.place(&world, &it.hitbox), it.place(&world, &it.hurtbox), delta);
                world.move_and_stop(it.body, delta).unwrap();
                start
            };
            let starts: Vec<_> = crowd.iter().map(&mut launch).collect();
            let mut expected = BTreeSet::new();
            for (a, (hitbox, _, delta_a)) in crowd.iter().zip(&starts) {
                for (b, (_, hurtbox, delta_b)) in crowd.iter().zip(&starts) {
                    let are_foes = a.body != b.body && (a.team.is_none() || a.team != b.team);
                    if let Some(hit) =
                        sweep_both(hitbox, *delta_a, hurtbox, *delta_b).filter(|_| are_foes)
                    {
                        expected.insert((a.body, b.body, (hit.fraction * 1e3).round() as i32));
                    }
                }
            }
            let found = strikes(&mut world);
            assert!(found.is_sorted_by_key(|it| it.fraction));
            let found =
                found.iter().map(|it| (it.attacker, it.victim, (it.fraction * 1e3).round() as i32));
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "seed {seed}");
            total += expected.len();
        }
    }
    assert!(total > 500, "{total}");
}
