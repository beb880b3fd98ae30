//! Pairs of shapes, of which about half overlap or hit.

use std::f64::consts::TAU;

use crate::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Upright.
    Rect,
    Circle,
    /// An 8-gon at any angle.
    Polygon,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Overlap,
    Contact,
    Sweep,
    /// A sweep in which the first shape also turns.
    Turn,
}

/// One of the shapes, placed.
#[derive(Clone, Copy)]
pub struct Stance {
    pub shape: usize,
    pub center: [f64; 2],
    pub angle: f64,
}

pub struct Duel {
    pub a: Stance,
    pub b: Stance,
    /// The move of `a` in a sweep, which starts clear of `b`.
    pub delta: [f64; 2],
    /// How far `a` turns about its centre on the way, in radians.
    pub turn: f64,
}

pub struct Duels {
    pub form: Form,
    pub test: Test,
    /// By shape. A circle's radius is the first.
    pub half_sizes: Vec<[f64; 2]>,
    pub duels: Vec<Duel>,
}

impl Duels {
    /// Too many for a processor to learn the branches of by heart.
    pub const COUNT: usize = 20_000;
    pub const LAPS: usize = 8;
    const SHAPES: usize = 64;

    /// For a name such as `rect-sweep`.
    pub fn named(name: &str) -> Option<Self> {
        let (form, test) = name.split_once('-')?;
        let forms = [("rect", Form::Rect), ("circle", Form::Circle), ("polygon", Form::Polygon)];
        let tests = [
            ("overlap", Test::Overlap),
            ("contact", Test::Contact),
            ("sweep", Test::Sweep),
            ("turn", Test::Turn),
        ];
        let (_, form) = forms.into_iter().find(|known| known.0 == form)?;
        let (_, test) = tests.into_iter().find(|known| known.0 == test)?;
        Some(Self::new(form, test))
    }

    fn new(form: Form, test: Test) -> Self {
        let mut rng = Rng(11);
        let half_sizes = (0..Self::SHAPES).map(|_| rng.point(4.0, 12.0)).collect();
        let stance = |rng: &mut Rng, center| Stance {
            shape: rng.below(Self::SHAPES),
            center,
            angle: if form == Form::Polygon { rng.between(0.0, TAU) } else { 0.0 },
        };
        let duel = |_| {
            let target = rng.point(0.0, 1000.0);
            let (start, end) = if matches!(test, Test::Sweep | Test::Turn) {
                (rng.direction().map(|part| part * 48.0), rng.point(-28.0, 28.0))
            } else {
                (rng.point(-21.0, 21.0), [0.0; 2])
            };
            Duel {
                a: stance(&mut rng, [0, 1].map(|k| target[k] + start[k])),
                b: stance(&mut rng, target),
                delta: [0, 1].map(|k| end[k] - start[k]),
                turn: if test == Test::Turn { rng.between(-1.0, 1.0) } else { 0.0 },
            }
        };
        Self { form, test, half_sizes, duels: (0..Self::COUNT).map(duel).collect() }
    }

    /// The corners of a shape about its centre, counterclockwise if y points up.
    pub fn corners(&self, [w, h]: [f64; 2]) -> Vec<[f64; 2]> {
        let on_ellipse = |corner: i32| {
            let (sin, cos) = (f64::from(corner) * TAU / 8.0).sin_cos();
            [w * cos, h * sin]
        };
        match self.form {
            Form::Rect => vec![[-w, -h], [w, -h], [w, h], [-w, h]],
            Form::Circle => vec![[0.0; 2]],
            Form::Polygon => (0..8).map(on_ellipse).collect(),
        }
    }

    /// A lap: counts the items for which `test` says yes.
    pub fn lap<T>(items: Vec<T>, test: impl Fn(&T) -> bool) -> impl FnMut() -> usize {
        move || std::hint::black_box(&items).iter().filter(|item| test(item)).count()
    }
}
