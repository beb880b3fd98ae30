//! Two shapes, with no world.

use std::hint::black_box;

use carom::{AsShape, Circle, Motion, Polygon, Rect, Vec2};
use scenes::{Contender, Duels, Form, Stance, Test};

use super::{CAROM, Row};
use crate::race::Race;

pub fn rows() -> Vec<Row> {
    let names = ["rect", "circle", "polygon"]
        .map(|form| ["overlap", "contact", "sweep"].map(|test| format!("{form}-{test}")));
    let row = |name: String| Row::new(format!("narrow/{name}"), move || race(&name));
    names.into_iter().flatten().chain(["polygon-turn".into()]).map(row).collect()
}

fn race(name: &str) -> Race {
    let duels = &Duels::named(name).unwrap();
    let half = |stance: Stance| Vec2::from(duels.half_sizes[stance.shape]);
    let carom = match duels.form {
        Form::Rect => {
            enter(duels, |stance| Rect::from_center(stance.center, half(stance) * 2.0).unwrap())
        }
        Form::Circle => enter(duels, |stance| {
            Circle::new(stance.center[0], stance.center[1], half(stance).x).unwrap()
        }),
        Form::Polygon => {
            let polygons =
                duels.half_sizes.iter().map(|&half| Polygon::new(duels.corners(half)).unwrap());
            let polygons: &'static [Polygon] = polygons.collect::<Vec<_>>().leak();
            enter(duels, |stance| polygons[stance.shape].at(stance.center, stance.angle).unwrap())
        }
    };
    // Box2D's casts stop a little short, and so count a few near misses as hits.
    Race::new(carom, Duels::COUNT).against_peers(&format!("narrow/{name}")).tolerance(2e-3)
}

fn enter<S: AsShape + 'static>(duels: &Duels, shape: impl Fn(Stance) -> S) -> Contender {
    let shapes = duels.duels.iter().map(|duel| (shape(duel.a), shape(duel.b)));
    match duels.test {
        Test::Overlap => contender(shapes, |(a, b)| carom::overlaps(a, b)),
        Test::Contact => contender(shapes, |(a, b)| black_box(carom::contact(a, b)).is_some()),
        Test::Sweep => {
            let moves = shapes.zip(duels.duels.iter().map(|duel| duel.delta));
            contender(moves, |((a, b), delta)| black_box(carom::sweep(a, *delta, b)).is_some())
        }
        Test::Turn => {
            let moves =
                shapes.zip(duels.duels.iter().map(|duel| Motion::new(duel.delta, duel.turn)));
            contender(moves, |((a, b), motion)| black_box(carom::sweep(a, *motion, b)).is_some())
        }
    }
}

fn contender<T: 'static>(
    items: impl Iterator<Item = T>,
    test: impl Fn(&T) -> bool + 'static,
) -> Contender {
    Contender::repeating(CAROM, Duels::LAPS, Duels::lap(items.collect(), test))
}
