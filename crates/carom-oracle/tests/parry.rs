//! Every pair of shapes, at any angle, against parry2d.
//!
//! Each shape is made together with its convex parts for parry, so the oracle shares nothing with
//! carom's own decomposition. Only parry's distance between convex parts is trusted: contacts and
//! sweeps are checked by what it says before, at and after the place that carom names.

use std::f64::consts::TAU;

use carom::{Capsule, Circle, Mask, Motion, Placed, Polygon, Rect, Segment, Shape, TileMap, Vec2};
use fastrand::Rng;
use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{self, NonlinearRigidMotion};
use parry2d_f64::shape::{SharedShape, TypedShape};

const KINDS: usize = 8;
/// parry's iterative answers are good to about this.
const TOLERANCE: f64 = 1e-4;

struct Twin {
    shape: Shape,
    parts: Vec<SharedShape>,
    position: Vec2,
    angle: f64,
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

fn hull(points: &[Vec2]) -> SharedShape {
    SharedShape::convex_hull(&points.iter().copied().map(vector).collect::<Vec<_>>()).unwrap()
}

fn block(x: f64, y: f64, width: f64, height: f64) -> SharedShape {
    hull(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)].map(Vec2::from))
}

fn spot(rng: &mut Rng, most: f64) -> Vec2 {
    Vec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * (2.0 * most)
}

fn ring(rng: &mut Rng, least: f64) -> Vec<Vec2> {
    let corners = rng.u32(4..12);
    let corner = |index| {
        let angle = TAU * (f64::from(index) + rng.f64() * 0.6) / f64::from(corners);
        Vec2::new(least + rng.f64() * (14.0 - least), 0.0).rotated(angle)
    };
    (0..corners).map(corner).collect()
}

fn grid(rng: &mut Rng, fillings: &[u8]) -> Vec<Vec<u8>> {
    let mut rows: Vec<Vec<u8>> =
        (0..3).map(|_| (0..4).map(|_| fillings[rng.usize(..fillings.len())]).collect()).collect();
    rows[0][0] = b'#';
    rows
}

fn grid_parts(rows: &[Vec<u8>], size: f64) -> Vec<SharedShape> {
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.iter().zip(0..).map(move |(&cell, x)| (cell, x, y)));
    let part = |(cell, x, y): (u8, i32, i32)| {
        let at = |right: i32, down: i32| Vec2::from((x + right, y + down)) * size;
        match cell {
            b'#' => Some(hull(&[at(0, 0), at(1, 0), at(1, 1), at(0, 1)])),
            b'/' => Some(hull(&[at(1, 0), at(1, 1), at(0, 1)])),
            b'\\' => Some(hull(&[at(0, 0), at(1, 1), at(0, 1)])),
            _ => None,
        }
    };
    cells.filter_map(part).collect()
}

impl Twin {
    fn new(kind: usize, rng: &mut Rng) -> Self {
        let (a, b, size) = (spot(rng, 10.0), spot(rng, 10.0), 1.0 + rng.f64() * 9.0);
        let (shape, parts): (Shape, _) = match kind {
            0 => (Rect::new(a.x, a.y, size, 7.0).unwrap().into(), vec![block(a.x, a.y, size, 7.0)]),
            1 => (Circle::new(0.0, 0.0, size).unwrap().into(), vec![SharedShape::ball(size)]),
            2 => (
                Capsule::new(a, b, size).unwrap().into(),
                vec![SharedShape::capsule(vector(a), vector(b), size)],
            ),
            3 => (
                Segment::new(a, b).unwrap().into(),
                vec![SharedShape::segment(vector(a), vector(b))],
            ),
            4 => {
                let points = ring(rng, 14.0);
                (Polygon::new(points.iter().copied()).unwrap().into(), vec![hull(&points)])
            }
            5 => {
                let points = ring(rng, 3.0);
                let fan = (0..points.len())
                    .map(|at| hull(&[Vec2::ZERO, points[at], points[(at + 1) % points.len()]]));
                (Polygon::new(points.iter().rev().copied()).unwrap().into(), fan.collect())
            }
            6 => {
                let rows = grid(rng, b"..#/\\");
                let lines = rows.iter().map(|row| String::from_utf8_lossy(row));
                (TileMap::from_rows(lines, (size, size)).unwrap().into(), grid_parts(&rows, size))
            }
            _ => {
                let rows = grid(rng, b".#");
                let alpha: Vec<u8> =
                    rows.concat().iter().map(|&cell| if cell == b'#' { 255 } else { 0 }).collect();
                (Mask::from_alpha(4, 3, &alpha, 127).unwrap().into(), grid_parts(&rows, 1.0))
            }
        };
        let angle = if rng.bool() { f64::from(rng.u8(..4)) * TAU / 4.0 } else { rng.f64() * TAU };
        Self { shape, parts, position: spot(rng, 12.0), angle }
    }

    fn placed(&self) -> Placed<'_> {
        self.shape.at(self.position, self.angle).unwrap()
    }

    /// parry's gap to `other` after a shift.
    fn gap(&self, shift: Vec2, other: &Self) -> f64 {
        let (here, there) = (
            Pose::new(vector(self.position + shift), self.angle),
            Pose::new(vector(other.position), other.angle),
        );
        let pairs = self.parts.iter().flat_map(|a| other.parts.iter().map(move |b| (a, b)));
        let gap = |(a, b): (&SharedShape, &SharedShape)| {
            query::distance(&here, &**a, &there, &**b).unwrap().distance
        };
        pairs.map(gap).fold(f64::MAX, f64::min)
    }

    /// Each convex part after a shift, as its vertices and a radius.
    fn hulls(&self, shift: Vec2) -> Vec<(Vec<Vec2>, f64)> {
        let hull = |part: &SharedShape| {
            let (points, radius) = match part.as_typed_shape() {
                TypedShape::Ball(ball) => (vec![Vector::ZERO], ball.radius),
                TypedShape::Capsule(pill) => (vec![pill.segment.a, pill.segment.b], pill.radius),
                TypedShape::Segment(line) => (vec![line.a, line.b], 0.0),
                _ => (part.as_convex_polygon().unwrap().points().to_vec(), 0.0),
            };
            let place = |point: Vector| {
                Vec2::new(point.x, point.y).rotated(self.angle) + self.position + shift
            };
            (points.into_iter().map(place).collect(), radius)
        };
        self.parts.iter().map(hull).collect()
    }

    /// The deepest penetration of two parts after a shift, by brute force over every axis that could
    /// separate them: along and across the line between any two vertices.
    fn penetration(&self, shift: Vec2, other: &Self) -> f64 {
        let depth = |(a, a_radius): &(Vec<Vec2>, f64), (b, b_radius): &(Vec<Vec2>, f64)| {
            let all = || a.iter().chain(b);
            let lines =
                all().flat_map(|&from| all().filter_map(move |&to| (to - from).normalized()));
            let reach = |points: &[Vec2], axis: Vec2| {
                points.iter().map(|point| point.dot(axis)).fold(f64::MIN, f64::max)
            };
            let axes = lines.flat_map(|line| [line, Vec2::new(-line.y, line.x)]);
            let overlaps = axes.map(|axis| reach(a, axis) + reach(b, -axis));
            overlaps.fold(f64::MAX, f64::min) + a_radius + b_radius
        };
        let (mine, theirs) = (self.hulls(shift), other.hulls(Vec2::ZERO));
        let depths = mine.iter().flat_map(|a| theirs.iter().map(|b| depth(a, b)));
        depths.fold(f64::MIN, f64::max)
    }

    /// Whether this is a segment that, after a shift, has `other` on both sides of a stretch of it.
    /// It would then penetrate no part, but be inside the shape.
    fn is_on_seam_of(&self, shift: Vec2, other: &Self) -> bool {
        let Shape::Segment(_) = self.shape else { return false };
        let ends = &self.hulls(shift)[0].0;
        let along = ends[1] - ends[0];
        let across = Vec2::new(-along.y, along.x).normalized().unwrap() * TOLERANCE;
        let holds = |point: Vec2| {
            let pose = Pose::new(vector(other.position), other.angle);
            other.parts.iter().any(|part| part.contains_point(&pose, vector(point)))
        };
        let mut samples = (1..64).map(|step| ends[0] + along * (f64::from(step) / 64.0));
        samples.any(|point| holds(point + across) && holds(point - across))
    }
}

fn for_every_pair(rounds: usize, mut check: impl FnMut(&Twin, &Twin, &mut Rng)) {
    let mut rng = Rng::with_seed(7);
    for round in 0..KINDS * KINDS * rounds {
        let (a, b) =
            (Twin::new(round % KINDS, &mut rng), Twin::new(round / KINDS % KINDS, &mut rng));
        println!("round {round}");
        check(&a, &b, &mut rng);
    }
}

#[test]
fn overlap_distance_and_contact_agree() {
    let mut overlapping = 0;
    for_every_pair(40, |a, b, _| {
        let gap = a.gap(Vec2::ZERO, b);
        assert!((carom::distance(&a.placed(), &b.placed()) - gap).abs() < TOLERANCE);
        let found = carom::contact(&a.placed(), &b.placed());
        assert_eq!(found.is_some(), carom::overlaps(&a.placed(), &b.placed()));
        assert_eq!(found.is_some(), gap < 1e-7);
        let Some(found) = found else { return };
        overlapping += 1;
        // The way out may end in a corner, or now and then in a gap with no room to spare.
        // There parry finds no gap on any side, and only the separating axes can confirm it.
        let aside =
            (0..64).map(|step| found.normal.rotated(f64::from(step) * TAU / 64.0) * TOLERANCE);
        let is_parted =
            aside.into_iter().any(|aside| a.gap(found.normal * found.depth + aside, b) > 1e-7);
        let push = found.normal * found.depth;
        assert!(a.penetration(push, b) <= carom::EPSILON, "{found:?}");
        assert!(is_parted || !(a.is_on_seam_of(push, b) || b.is_on_seam_of(-push, a)), "{found:?}");
        let parted = a.shape.at(a.position + found.normal * found.depth, a.angle).unwrap();
        assert!(!carom::overlaps(&parted, &b.placed()));
        for direction in (0..12).map(|step| found.normal.rotated(f64::from(step) * TAU / 12.0)) {
            assert!(a.gap(direction * (found.depth - TOLERANCE).max(0.0), b) < 1e-7, "{found:?}");
        }
    });
    assert!(overlapping > 500, "{overlapping}");
}

/// Checks a sweep of `a` by `delta`, and gives whether it hit.
fn check_sweep(a: &Twin, delta: Vec2, b: &Twin, hit: Option<carom::Hit>) -> bool {
    if hit.is_some_and(|hit| hit.started_inside) {
        assert!(a.gap(Vec2::ZERO, b) < TOLERANCE);
        return false;
    }
    // Advancing by the gap can never step over anything.
    let (end, mut fraction) = (hit.map_or(1.0, |hit| hit.fraction), 0.0);
    while fraction < end - 0.01 / delta.length() {
        let gap = a.gap(delta * fraction, b);
        assert!(gap > 0.0, "{hit:?} {fraction}");
        fraction += gap.max(0.05) / delta.length();
    }
    let Some(hit) = hit else { return false };
    assert!(a.gap(delta * end, b) < TOLERANCE);
    assert!((hit.normal.length() - 1.0).abs() < 1e-9 && hit.normal.dot(delta) < 0.0);
    assert!((a.gap(delta * end + hit.normal * 1e-3, b) - 1e-3).abs() < 1e-4, "{hit:?}");
    let point = Circle::new(hit.point.x, hit.point.y, 0.0).unwrap();
    let arrived = a.shape.at(a.position + delta * end, a.angle).unwrap();
    assert!(
        carom::distance(&point, &arrived) < 1e-5 && carom::distance(&point, &b.placed()) < 1e-5
    );
    true
}

#[test]
fn sweeps_agree() {
    let mut hits = 0;
    for_every_pair(16, |a, b, rng| {
        let start = Vec2::new(45.0, 0.0).rotated(rng.f64() * TAU);
        let a = Twin { position: start, shape: a.shape.clone(), parts: a.parts.clone(), ..*a };
        let delta = (spot(rng, 15.0) - start) * (0.5 + rng.f64());
        hits += u32::from(check_sweep(&a, delta, b, carom::sweep(&a.placed(), delta, &b.placed())));
    });
    assert!(hits > 300);
}

#[test]
fn rays_agree() {
    let mut hits = 0;
    for_every_pair(16, |_, b, rng| {
        let (origin, target) = (spot(rng, 40.0), b.position + spot(rng, 6.0));
        let shape = Circle::new(0.0, 0.0, 0.0).unwrap().into();
        let tip = Twin { shape, parts: vec![SharedShape::ball(0.0)], position: origin, angle: 0.0 };
        let delta = (target - origin) * 1.5;
        hits += u32::from(check_sweep(&tip, delta, b, carom::raycast(origin, delta, &b.placed())));
    });
    assert!(hits > 300);
}

/// The time of parry's first nonlinear hit between any two parts.
fn nonlinear_cast(a: &Twin, motion: Motion, b: &Twin) -> Option<f64> {
    let moving = |twin: &Twin, motion: Motion| {
        let start = Pose::new(vector(twin.position), twin.angle);
        NonlinearRigidMotion::new(start, Vector::ZERO, vector(motion.delta()), motion.turn())
    };
    let (first, second) = (moving(a, motion), moving(b, Motion::default()));
    let pairs = a.parts.iter().flat_map(|a| b.parts.iter().map(move |b| (a, b)));
    let cast = |(a, b): (&SharedShape, &SharedShape)| {
        query::cast_shapes_nonlinear(&first, &**a, &second, &**b, 0.0, 1.0, true).unwrap()
    };
    pairs.filter_map(cast).map(|hit| hit.time_of_impact).min_by(f64::total_cmp)
}

/// parry's cast bisects along one axis at a time, so it can step over a brief hit, or stop short.
/// Where the two differ, its distance must side with carom.
#[test]
fn turning_sweeps_agree() {
    let (mut hits, mut same) = (0, 0);
    for_every_pair(12, |a, b, rng| {
        let at = |position, angle| Twin {
            position,
            angle,
            shape: a.shape.clone(),
            parts: a.parts.clone(),
        };
        let a = at(Vec2::new(35.0, 0.0).rotated(rng.f64() * TAU), a.angle);
        let motion = Motion::new((spot(rng, 15.0) - a.position) * rng.f64(), 4.0 * rng.f64() - 2.0);
        let gap_at = |time: f64| {
            at(a.position + motion.delta() * time, a.angle + motion.turn() * time)
                .gap(Vec2::ZERO, b)
        };
        let ours = carom::sweep(&a.placed(), motion, &b.placed()).map(|hit| hit.fraction);
        let theirs = nonlinear_cast(&a, motion, b);
        if let Some(time) = theirs.filter(|time| ours.is_none_or(|ours| ours > time + TOLERANCE)) {
            assert!(gap_at(time) > 0.0, "carom hits at {ours:?}, and parry at {time}");
        }
        if let Some(time) = ours.filter(|&time| time > 0.0) {
            assert!(gap_at(time) < TOLERANCE, "{time}");
            hits += 1;
            same += u32::from(theirs.is_some_and(|theirs| (theirs - time).abs() < TOLERANCE));
        }
    });
    assert!(hits > 150 && same * 10 > hits * 9, "{same} of {hits}");
}
