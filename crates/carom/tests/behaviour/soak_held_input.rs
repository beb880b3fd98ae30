//! Walkers that hold one input on random courses, each beside its mirror image.
//!
//! `CAROM_SOAK_MOVES` makes it longer, and `CAROM_SOAK_SEED` different.

use carom::{Move, Vec2};
use fastrand::Rng;

use crate::course::{Course, Figure, View, walkers};
use crate::length::setting;
use crate::random::{between, hills, ledge};

const LENGTH: f64 = 240.0;
const HOLDS: u64 = 10;
const TICKS: u64 = 100;
/// Each tick is a move in both courses.
const MOVES_A_COURSE: u64 = 2 * HOLDS * TICKS;

/// The course of this seed. Its numbers are not round, so that it has no exact ties.
fn course(seed: u64, is_mirrored: bool) -> Course {
    let mut rng = Rng::with_seed(seed);
    let has_mask = seed.is_multiple_of(3);
    let far = Vec2::new(between(&mut rng, -5e7, 5e7), between(&mut rng, -5e7, 5e7));
    let offset = [Vec2::ZERO, far / 1e4, far][rng.usize(..3)];
    let offset = Vec2::new(if is_mirrored { -offset.x } else { offset.x }, offset.y);
    let unit = if has_mask || rng.bool() { 1.0 } else { 0.02 };
    let view = View { is_mirrored, offset: offset * unit, unit };
    let mut figure = walkers()[rng.usize(..5)].clone();
    if let Figure::Polygon(points) = &mut figure {
        // An edge whose slope is a simple fraction would touch the corners of two pixels at once.
        let stretch = 0.9 + (seed as f64 * std::f64::consts::SQRT_2 + 0.1).fract() / 5.0;
        points.iter_mut().for_each(|point| point.1 *= stretch);
    }
    let mut course = Course::new(view, &figure, (0.0, 0.0));
    course.floor();
    course.solid(&Figure::Rect(-30.0, -500.0, 20.0, 600.0));
    course.solid(&Figure::Rect(LENGTH + 10.0, -500.0, 20.0, 600.0));
    if has_mask {
        course.mask(&hills(&mut rng, LENGTH as u32, 100));
    }
    for _ in 0..rng.usize(..24) {
        let raised = if rng.u8(..3) == 0 { between(&mut rng, 0.0, 30.0) } else { 0.0 };
        let x = between(&mut rng, 0.0, LENGTH);
        let figure = ledge(&mut rng, x, 100.0 - raised);
        if rng.u8(..8) == 0 {
            course.platform(&figure)
        } else {
            course.solid(&figure)
        };
    }
    course
}

/// Watches one held input for a cycle.
#[derive(Default)]
struct Trail {
    positions: Vec<Vec2>,
    /// Where it began to slide back, with x along the input.
    setbacks: Vec<Vec2>,
    is_going_back: bool,
    repeats: usize,
}

impl Trail {
    /// Returns whether the body has now, for the third time, come back to where it was before, or
    /// begun to slide back from no further and no lower than before.
    fn cycles_at(&mut self, position: Vec2, tolerance: f64) -> bool {
        let last = self.positions.last().copied().unwrap_or(position);
        if (position - last).length() > 10.0 * tolerance {
            let goes_back = position.x < last.x - tolerance;
            let is_no_better =
                |old: &Vec2| last.x <= old.x + tolerance && last.y <= old.y + tolerance;
            let mut is_repeat =
                self.positions.iter().any(|&old| (old - position).length() <= tolerance);
            if goes_back && !self.is_going_back {
                is_repeat |= self.setbacks.iter().any(is_no_better);
                self.setbacks.push(last);
            }
            // Walking the same way a second time is one repeat, however long the way.
            self.repeats +=
                usize::from(is_repeat && (goes_back || position.x <= last.x + tolerance));
            self.is_going_back = goes_back;
        }
        self.positions.push(position);
        self.repeats >= 3
    }
}

fn summary(made: &Move) -> (bool, bool, bool) {
    (made.on_floor(), made.on_wall(), made.on_ceiling())
}

fn play(seed: u64) {
    let (mut rng, mut pair) = (Rng::with_seed(!seed), [false, true].map(|side| course(seed, side)));
    let tolerance = 1e-5 / pair[0].view.unit;
    for hold in 0..HOLDS {
        let mut option =
            |most: f64| if rng.u8(..4) > 0 { between(&mut rng, 0.0, most) } else { 0.0 };
        let (step, snap, slope) = (option(10.0), option(6.0), 45.0 + option(20.0) - option(20.0));
        let speed = 10_f64.powf(between(&mut rng, -0.7, 1.0)) * if rng.bool() { 1.0 } else { -1.0 };
        let (start, constant_speed) = (between(&mut rng, 0.0, LENGTH), rng.u8(..4) == 0);
        for course in &mut pair {
            course.step_and_snap(step, snap);
            course.walk = course.walk.max_slope_degrees(slope).constant_speed(constant_speed);
            course.teleport((start, -40.0));
            course.fall = 20.0;
        }
        let (mut trail, [course, mirror]) = (Trail::default(), &mut pair);
        for tick in 0..TICKS {
            let (from, fall) = (course.position(), course.fall);
            let (made, mirrored) = (course.tick(speed), mirror.tick(speed));
            let at = course.position();
            let story = || {
                format!(
                    "seed {seed} hold {hold} tick {tick}: {from} to {at} by ({speed}, {fall} + 0.5), \
                    step {step} snap {snap} slope {slope} {constant_speed}, {} {made:?}",
                    course.name
                )
            };
            let body = course.world.body(course.hero).unwrap();
            let is_clear =
                !made.started_inside() && course.world.fits(course.hero, body.shape()).unwrap();
            let is_in_room = at.y <= 100.0 + tolerance && at.x > -10.0 && at.x < LENGTH + 10.0;
            assert!(is_clear && is_in_room, "in or beyond a wall: {}", story());
            assert!(made.on_floor() || at != from, "at rest off the floor: {}", story());
            let along = Vec2::new(at.x * speed.signum(), at.y);
            assert!(!trail.cycles_at(along, tolerance), "a cycle: {}", story());
            let is_mirrored = (mirror.position() - at).length() <= 10.0 * tolerance
                && summary(&made) == summary(&mirrored);
            assert!(is_mirrored, "lopsided: {} {mirrored:?}", story());
            // Rounding must not grow from tick to tick into a difference of its own.
            let Vec2 { x, y } = body.position();
            mirror.world.set_position(mirror.hero, (-x, y)).unwrap();
            mirror.fall = course.fall;
        }
    }
}

#[test]
fn no_held_input_cycles_and_a_mirrored_course_gives_the_mirrored_walk() {
    let (first, moves) = (setting("CAROM_SOAK_SEED", 0), setting("CAROM_SOAK_MOVES", 100_000));
    let seeds = first..first + moves.div_ceil(MOVES_A_COURSE);
    let failed: Vec<u64> =
        seeds.filter(|&seed| std::panic::catch_unwind(|| play(seed)).is_err()).collect();
    assert!(failed.is_empty(), "{} courses failed: {failed:?}", failed.len());
}

#[test]
fn a_ramp_that_meets_a_smoothed_wall_is_a_place_to_rest() {
    [1161, 1182, 1692, 4767].into_iter().for_each(play);
}

#[test]
fn a_fast_walk_from_a_ramp_onto_steep_pixels_comes_to_rest() {
    [4395, 7920].into_iter().for_each(play);
}

#[test]
fn a_walker_just_above_a_floor_is_not_thrown_back_by_a_smoothed_wall() {
    play(5919);
}

#[test]
fn a_step_does_not_end_on_the_steep_side_of_a_one_way_solid() {
    play(7342);
}

#[test]
fn a_seam_between_the_pieces_of_a_mask_is_no_crest() {
    [1452, 6582, 7494, 8295].into_iter().for_each(play);
}
