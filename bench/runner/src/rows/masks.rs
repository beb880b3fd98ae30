//! Pixel masks. Two masks race a plain loop over words. On terrain the rival is carom itself on a
//! terrain an eighth as wide and high, so the ratio is near 1 if size costs nothing.

use std::f64::consts::TAU;

use carom::{Body, Circle, Mask, Rect, Vec2, Walk, World};
use scenes::{Contender, Duels, Rng};

use super::{CAROM, Row};
use crate::race::Race;

const ITEMS: usize = 1000;
const LAPS: usize = 10;

pub fn rows() -> Vec<Row> {
    let small = [16, 32, 64]
        .map(|side| Row::new(format!("masks/overlap-{side}"), move || duel(side, anywhere)));
    let large = [256, 1024]
        .map(|side| Row::new(format!("masks/near-miss-{side}"), move || duel(side, near_miss)));
    let terrain = [
        Row::new("masks/terrain-move", || sizes(walkers)),
        Row::new("masks/terrain-ray", || sizes(|name, side| rays(name, side, 150.0))),
        Row::new("masks/terrain-long-ray", || {
            sizes(|name, side| rays(name, side, f64::from(side) * 0.4))
        }),
        Row::new("masks/terrain-edit", || sizes(craters)),
    ];
    small.into_iter().chain(large).chain(terrain).collect()
}

/// A mask as pygame keeps it: strips 64 pixels wide, a word to a row.
struct Plain {
    side: usize,
    strips: Vec<Vec<u64>>,
}

impl Plain {
    fn of(mask: &Mask) -> Self {
        let side = mask.width() as i32;
        let word = |left: i32, y| {
            (0..64).fold(0, |word, bit| word | u64::from(mask.get((left + bit, y))) << bit)
        };
        let strips = (0..side).step_by(64).map(|left| (0..side).map(|y| word(left, y)).collect());
        Self { side: side as usize, strips: strips.collect() }
    }

    fn overlaps(&self, other: &Self, (x, y): (i32, i32)) -> bool {
        let (left, right, y) = if x < 0 { (other, self, -y) } else { (self, other, y) };
        let (x, apart) = (x.unsigned_abs() as usize, y.unsigned_abs() as usize);
        if x >= self.side || apart >= self.side {
            return false;
        }
        let (left_top, right_top) = if y > 0 { (apart, 0) } else { (0, apart) };
        let (strips, shift) = (&left.strips[x / 64..], x % 64);
        strips.iter().zip(&right.strips).enumerate().any(|(index, (own, theirs))| {
            let mut rows = own[left_top..].iter().zip(&theirs[right_top..]);
            match strips.get(index + 1).filter(|_| shift > 0) {
                Some(next) => rows.zip(&next[left_top..]).any(|((own, theirs), next)| {
                    (own >> shift | next << (64 - shift)) & theirs != 0
                }),
                None => rows.any(|(own, theirs)| own >> shift & theirs != 0),
            }
        })
    }
}

/// An offset at which the frames of two discs overlap.
fn anywhere(rng: &mut Rng, side: f64) -> Vec2 {
    rng.point(-side, side).into()
}

/// An offset at which their frames overlap, but the discs are 3 to 6 pixels apart.
fn near_miss(rng: &mut Rng, side: f64) -> Vec2 {
    loop {
        let offset = Vec2::from(rng.direction()) * (side + rng.between(3.0, 6.0));
        if offset.x.abs() < side && offset.y.abs() < side {
            return offset;
        }
    }
}

fn duel(side: u32, offset: fn(&mut Rng, f64) -> Vec2) -> Race {
    let (mut rng, radius) = (Rng(1), f64::from(side) / 2.0);
    let [a, b] =
        [(); 2].map(|()| Mask::from_shape(&Circle::new(radius, radius, radius).unwrap()).unwrap());
    let offsets = (0..Duels::COUNT).map(|_| offset(&mut rng, side.into()));
    let offsets: Vec<_> = offsets.map(|offset| (offset.x as i32, offset.y as i32)).collect();
    let (plain_a, plain_b) = (Plain::of(&a), Plain::of(&b));
    let plain = Duels::lap(offsets.clone(), move |&offset| plain_a.overlaps(&plain_b, offset));
    let carom =
        Duels::lap(offsets, move |&offset| carom::overlaps(&a, &b.at(offset, 0.0).unwrap()));
    Race::new(Contender::repeating(CAROM, LAPS, carom), Duels::COUNT).against(Contender::repeating(
        "plain word loop",
        LAPS,
        plain,
    ))
}

fn sizes(enter: fn(&str, u32) -> Contender) -> Race {
    Race::new(enter(CAROM, 4096), ITEMS).against(enter("carom on 512x512", 512))
}

/// The same hills at every size, halfway down.
fn surface(side: u32, x: f64) -> f64 {
    f64::from(side) / 2.0 + 20.0 * (x * TAU / 256.0).sin() + 3.0 * (x * TAU / 64.0).sin()
}

fn terrain(side: u32) -> (World<()>, carom::Handle) {
    let heights: Vec<_> = (0..side).map(|x| surface(side, x.into())).collect();
    let mask = Mask::from_fn(side, side, |x, y| f64::from(y) > heights[x as usize]).unwrap();
    let mut world = World::new();
    let ground = world.add_solid(mask.with_smoothing(4).unwrap(), ()).unwrap();
    (world, ground)
}

/// Points all along the surface.
fn spots(side: u32) -> Vec<Vec2> {
    let mut rng = Rng(2);
    let columns = (0..ITEMS).map(|_| rng.between(64.0, f64::from(side) - 64.0));
    columns.map(|x| Vec2::new(x, surface(side, x))).collect()
}

fn walkers(name: &str, side: u32) -> Contender {
    let (mut world, _) = terrain(side);
    let mut set_down = |spot: Vec2| {
        let body =
            Body::new(Rect::new(-5.0, -16.0, 10.0, 16.0).unwrap()).position(spot + Vec2::UP * 20.0);
        let walker = world.add_actor(body, ()).unwrap();
        world.move_and_stop(walker, (0, 50)).unwrap();
        walker
    };
    let walkers: Vec<_> = spots(side).into_iter().map(&mut set_down).collect();
    let (options, mut frame) = (Walk::new().snap_distance(4.0).max_slope_degrees(60.0), 0);
    Contender::repeating(name, LAPS, move || {
        frame += 1;
        let step = (if (frame / LAPS).is_multiple_of(2) { 1.5 } else { -1.5 }, 1.0);
        walkers
            .iter()
            .filter(|&&walker| world.move_and_walk(walker, step, options).unwrap().on_floor())
            .count()
    })
}

/// Rays that come down on the surface from `length` away.
fn rays(name: &str, side: u32, length: f64) -> Contender {
    let ((world, _), mut rng) = (terrain(side), Rng(3));
    let rays = spots(side).into_iter().map(|spot| {
        let way = Vec2::DOWN.rotated(rng.between(-0.7, 0.7)) * length;
        (spot - way, way * 1.2)
    });
    let lap = Duels::lap(rays.collect(), move |&(origin, delta)| {
        world.raycast(origin, delta).first().is_some()
    });
    Contender::repeating(name, LAPS, lap)
}

/// Digs a crater in a clone of the mask, as after a snapshot.
fn craters(name: &str, side: u32) -> Contender {
    let (world, ground) = terrain(side);
    let carom::Shape::Mask(mask) = world.body(ground).unwrap().shape().clone() else {
        unreachable!()
    };
    let dig =
        move |spot: &Vec2| mask.clone().erase(&Circle::new(spot.x, spot.y, 20.0).unwrap()) > 0;
    Contender::repeating(name, LAPS, Duels::lap(spots(side), dig))
}
