//! The index and the pair search against brute force, under random edits, at each SIMD level.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use super::{BroadPhase, FilterData, LayerFilter, Pair, PairFilter, PairTracker};
use crate::for_each_simd_level;
use crate::math::{Aabb, STOP, SweptAabb, Vec2};

type Layout = fn(&mut Rng) -> Aabb;

fn point(rng: &mut Rng, side: f64) -> Vec2 {
    Vec2::new(rng.f64(), rng.f64()) * side
}

fn sized(min: Vec2, size: Vec2) -> Aabb {
    Aabb { min, max: min + size }
}

fn swarm(rng: &mut Rng) -> Aabb {
    sized(point(rng, 900.0) - Vec2::new(450.0, 450.0), point(rng, 30.0))
}

fn any_scale(rng: &mut Rng, low: i32, high: i32) -> f64 {
    10f64.powi(rng.i32(low..=high))
}

const LAYOUTS: &[(&str, Layout)] = &[
    ("swarm", swarm),
    ("dense", |rng| sized(point(rng, 150.0), point(rng, 30.0))),
    ("flush tiles", |rng| {
        sized(
            Vec2::new(rng.i32(-20..20).into(), rng.i32(-20..20).into()) * 16.0,
            Vec2::new(16.0, 16.0),
        )
    }),
    ("points", |rng| Aabb::at(Vec2::new(rng.i32(0..30).into(), rng.i32(0..30).into()))),
    ("row", |rng| sized(Vec2::new(rng.f64() * 2e4, 0.0), point(rng, 30.0))),
    ("column", |rng| sized(Vec2::new(0.0, rng.f64() * 2e4), point(rng, 30.0))),
    ("far", |rng| swarm(rng).translated(Vec2::new(3e15, -3e15))),
    ("two crowds", |rng| swarm(rng).translated(Vec2::new(-1e9, 65_536.0) * f64::from(rng.u8(..2)))),
    ("giants", |rng| {
        let size = if rng.u8(..30) == 0 { any_scale(rng, 2, 15) } else { 0.0 };
        let Aabb { min, max } = swarm(rng);
        Aabb { min: min - point(rng, size), max: max + point(rng, size) }
    }),
    ("every scale", |rng| {
        let scale = any_scale(rng, -6, 12);
        sized(point(rng, scale * 20.0) - point(rng, scale * 20.0), point(rng, scale))
    }),
    ("specks among strays", |rng| match rng.u8(..10) {
        0 => Aabb::at(Vec2::new(-1e15, 1e15) * f64::from(rng.i8(-1..=1))),
        _ => sized(point(rng, 1e-3), point(rng, 3e-5)),
    }),
];

/// An index, and the same bodies in a plain list.
struct Checked {
    index: BroadPhase,
    bodies: Vec<Option<(Aabb, FilterData)>>,
    layout: Layout,
    rng: Rng,
}

impl Checked {
    fn new(layout: Layout, count: usize, seed: u64) -> Self {
        let (index, rng) = (BroadPhase::default(), Rng::with_seed(seed));
        let mut checked = Self { index, bodies: vec![None; count], layout, rng };
        (0..count).for_each(|id| checked.edit(id));
        checked
    }

    fn edit(&mut self, id: usize) {
        let (fresh, rng) = ((self.layout)(&mut self.rng), &mut self.rng);
        match (&mut self.bodies[id], rng.u8(..8)) {
            (body @ None, _) => {
                let layer = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 63][rng.usize(..12)];
                let data = FilterData {
                    layer: if rng.u8(..40) == 0 { 2 } else { layer },
                    solid: rng.u8(..8) == 0,
                };
                self.index.insert(id as u32, fresh, data);
                *body = Some((fresh, data));
            }
            (body, 0) => {
                self.index.remove(id as u32);
                *body = None;
            }
            (Some((bounds, _)), choice) => {
                let nudged = bounds.translated(bounds.size() * (rng.f64() - 0.5));
                *bounds =
                    if choice < 3 || nudged.max.longer_side() > 4e15 { fresh } else { nudged };
                self.index.update(id as u32, *bounds);
            }
        }
    }

    fn edit_some(&mut self, count: usize) {
        for _ in 0..count {
            let id = self.rng.usize(..self.bodies.len());
            self.edit(id);
        }
    }

    fn select(&mut self) -> LayerFilter {
        let layers = [u64::MAX, 0, 1, 2, 4, 3, 1 << 63 | 2][self.rng.usize(..7)];
        LayerFilter { layers, solids: self.rng.bool() }
    }

    fn selected(&self, select: LayerFilter) -> impl Iterator<Item = (u32, Aabb)> {
        let all = (0..).zip(&self.bodies).filter_map(|(id, body)| Some((id, (*body)?)));
        all.filter(move |(_, (_, data))| select.matches(*data))
            .map(|(id, (bounds, _))| (id, bounds))
    }

    /// Panics unless every tree is sound. Returns how many there are.
    fn validate(&self) -> usize {
        let trees = self.index.groups.iter().filter_map(|group| Some((group, group.bvh.get()?)));
        trees.fold(0, |count, (group, bvh)| {
            let mut lists =
                [bvh.validate(&self.index.bounds, &self.index.leaves), group.ids.clone()];
            lists.iter_mut().for_each(|ids| ids.sort_unstable());
            assert_eq!(lists[0], lists[1]);
            count + 1
        })
    }

    fn swept_aabb(&mut self) -> SweptAabb {
        let (start, goal) = ((self.layout)(&mut self.rng), (self.layout)(&mut self.rng));
        let start = if self.rng.bool() { start } else { Aabb::at(start.min) };
        let way = goal.min - start.max;
        let moves = [Vec2::ZERO, way, way * 0.01, Vec2::new(way.x, 0.0), Vec2::new(-0.0, way.y)];
        SweptAabb { start, delta: moves[self.rng.usize(..moves.len())] }
    }

    fn check_sweep(&mut self) {
        let (swept_aabb, select) = (self.swept_aabb(), self.select());
        let entry =
            |id: u32| swept_aabb.span_in(self.index.bounds(id)).map(|(first, _)| (first, id));
        let met: Vec<_> = self.selected(select).filter_map(|(id, _)| entry(id)).collect();

        let mut offered = Vec::new();
        self.index.visit(&swept_aabb, select, |id| {
            assert!(select.matches(self.bodies[id as usize].unwrap().1));
            offered.push(id);
            1.0
        });
        offered.sort_unstable();
        assert!(offered.is_sorted_by(|a, b| a < b), "an id was offered twice");
        assert_eq!(
            offered.iter().filter_map(|&id| entry(id)).collect::<Vec<_>>(),
            met,
            "{swept_aabb:?}"
        );

        let earlier = |a: (f64, u32), b: (f64, u32)| if b < a { b } else { a };
        let mut first = (1.0, u32::MAX);
        self.index.visit(&swept_aabb, select, |id| {
            first = entry(id).map_or(first, |entry| earlier(first, entry));
            first.0
        });
        assert_eq!(first, met.iter().copied().fold((1.0, u32::MAX), earlier), "{swept_aabb:?}");

        let mut calls = 0;
        self.index.visit(&swept_aabb, select, |_| {
            calls += 1;
            STOP
        });
        assert_eq!(calls, offered.len().min(1));
    }

    fn check_nearest(&mut self) {
        let (point, select) = ((self.layout)(&mut self.rng).max, self.select());
        let within = if self.rng.bool() { f64::INFINITY } else { self.rng.f64() * 20.0 };
        let nearer = |best: (f64, u32), id: u32| {
            let next = (self.index.bounds(id).distance_to(&Aabb::at(point)), id);
            if next < best { next } else { best }
        };
        let mut best = (within, u32::MAX);
        self.index.visit_nearest(point, select, within, |id| {
            best = nearer(best, id);
            best.0
        });
        assert_eq!(best, self.selected(select).map(|(id, _)| id).fold((within, u32::MAX), nearer));
    }

    fn plain_pairs(&self, [a, b]: [LayerFilter; 2]) -> Vec<Pair> {
        let data = |id: u32| self.bodies[id as usize].unwrap().1;
        let (mut all, mut pairs) =
            (self.selected(LayerFilter::ALL).collect::<Vec<_>>(), Vec::new());
        all.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
        for (at, (one, bounds)) in all.iter().enumerate() {
            let near = all[at + 1..].iter().take_while(|(_, next)| next.min.x <= bounds.max.x);
            for (other, _) in near.filter(|(_, next)| next.meets(bounds)) {
                let orders =
                    [(*one.min(other), *one.max(other)), (*one.max(other), *one.min(other))];
                let fitting =
                    orders.into_iter().find(|&(x, y)| a.matches(data(x)) && b.matches(data(y)));
                pairs.extend(fitting.map(|(first, second)| Pair::new(first, second)));
            }
        }
        pairs.sort_unstable();
        pairs
    }
}

/// Pairs whatever touches, and counts how often it is asked.
struct Touching<'a>(&'a BroadPhase, AtomicUsize);

impl PairFilter for Touching<'_> {
    fn is_pair(&self, first: u32, second: u32) -> bool {
        self.1.fetch_add(1, Relaxed);
        self.0.bounds(first).meets(self.0.bounds(second))
    }
}

fn for_each_layout(mut test: impl FnMut(Layout, u64)) {
    let mut seed = 0;
    for_each_simd_level(|level| {
        for &(name, layout) in LAYOUTS {
            println!("{name} with {level}");
            seed += 1;
            test(layout, seed);
        }
    });
}

#[test]
fn searches_agree_with_brute_force() {
    for_each_layout(|layout, seed| {
        let (mut checked, mut trees) = (Checked::new(layout, 700, seed), 0);
        for round in 0..500 {
            checked.edit_some(if round == 300 { 9000 } else { 6 });
            checked.check_sweep();
            checked.check_sweep();
            checked.check_nearest();
            if round % 20 == 0 {
                trees += checked.validate();
            }
        }
        assert!(trees > 20);
    });
}

#[test]
fn a_bvh_stays_valid_as_it_grows_deep_and_empties() {
    let mut checked = Checked::new(swarm, 50, 1);
    checked.bodies.resize(12_000, None);
    let search =
        |checked: &Checked| checked.index.visit_nearest(Vec2::ZERO, LayerFilter::ALL, 0.0, |_| 0.0);
    for id in (0..5).flat_map(|_| 0..12_000) {
        checked.edit(id);
        search(&checked);
    }
    assert!(checked.validate() >= 4);
    for id in 0..12_000 {
        if checked.bodies[id].take().is_some() {
            checked.index.remove(id as u32);
        }
        search(&checked);
        if id % 500 == 0 || id > 11_900 {
            checked.validate();
            checked.check_sweep();
        }
    }
}

#[test]
fn indexes_are_kept_only_while_they_are_queried() {
    let mut checked = Checked::new(swarm, 1000, 2);
    checked.index.visit_nearest(Vec2::ZERO, LayerFilter::ALL, 1.0, |_| 1.0);
    assert_eq!(checked.validate(), 0);
    (0..200).for_each(|_| checked.check_nearest());
    (0..1000).for_each(|_| checked.check_sweep());
    assert!(checked.validate() > 0);
    assert!(checked.index.groups[0].hash.get().is_some_and(|hash| !hash.is_disabled()));
    checked.edit_some(20_000);
    assert!(!checked.index.groups[0].is_indexed());
}

#[test]
fn indexes_that_were_asked_for_outlast_any_number_of_moves() {
    let mut checked = Checked::new(swarm, 1000, 2);
    checked.index.build_indexes(LayerFilter::ALL);
    let built = checked.validate();
    assert!(built >= 4 && checked.index.groups[0].hash.get().is_some());
    checked.edit_some(20_000);
    assert_eq!(checked.validate(), built);
    (0..100).for_each(|_| checked.check_sweep());
}

#[test]
fn pairs_agree_with_brute_force() {
    for_each_layout(|layout, seed| {
        for count in [20, 150, 1900] {
            let (mut checked, mut tracker) =
                (Checked::new(layout, count, seed), PairTracker::default());
            let layer = |layers| LayerFilter { layers, solids: false };
            let layer_pairs =
                [[LayerFilter::ALL; 2], [layer(4), layer(1)], [checked.select(), checked.select()]];
            for edits in [0, 1, count / 20, count] {
                checked.edit_some(edits);
                for layers in layer_pairs {
                    let filter = Touching(&checked.index, AtomicUsize::new(0));
                    let found = tracker.pairs(&checked.index, layers, &filter).unwrap();
                    assert!(found == checked.plain_pairs(layers), "{count} bodies, {layers:?}");
                }
            }
        }
    });
}

#[test]
fn partitioning_loses_no_pair() {
    const COUNT: usize = 26_000;
    let layouts: [Layout; 3] = [
        |rng| sized(point(rng, 5000.0) - Vec2::new(2500.0, 2500.0), point(rng, 30.0)),
        |rng| sized(Vec2::new(rng.f64() * 1e6, -1e12), point(rng, 30.0)),
        |rng| {
            let size = [30.0, 1500.0, 9000.0]
                [usize::from(rng.u8(..) == 0) * (1 + usize::from(rng.u8(..10) == 0))];
            sized(point(rng, 9000.0), point(rng, size))
        },
    ];
    for layout in layouts {
        let layer_pairs = [
            [LayerFilter::ALL; 2],
            [LayerFilter { layers: 1, solids: true }, LayerFilter { layers: !1, solids: true }],
        ];
        let expected = layer_pairs.map(|layers| Checked::new(layout, COUNT, 5).plain_pairs(layers));
        for_each_simd_level(|level| {
            let checked = Checked::new(layout, COUNT, 5);
            let (filter, mut tracker) =
                (Touching(&checked.index, AtomicUsize::new(0)), PairTracker::default());
            for (layers, expected) in layer_pairs.into_iter().zip(&expected) {
                assert!(
                    tracker.pairs(&checked.index, layers, &filter).unwrap() == expected,
                    "{level}"
                );
            }
        });
    }
}

#[test]
fn pairs_of_still_bodies_are_not_tested_again() {
    let (mut checked, mut tracker) = (Checked::new(swarm, 3000, 3), PairTracker::default());
    let mut verdicts = |index: &BroadPhase| {
        let filter = Touching(index, AtomicUsize::new(0));
        tracker.pairs(index, [LayerFilter::ALL; 2], &filter).unwrap();
        filter.1.into_inner()
    };
    assert!(verdicts(&checked.index) > 3000);
    assert_eq!(verdicts(&checked.index), 0);
    checked.edit_some(10);
    assert!((1..100).contains(&verdicts(&checked.index)));
}

#[test]
fn pairs_stay_right_when_the_stamps_wrap() {
    let (mut checked, mut tracker) = (Checked::new(swarm, 600, 4), PairTracker::default());
    for idle in [0, (1 << 24) - 640, 0, 0, 0, 0, 1 << 24] {
        checked.index.clock += idle;
        checked.edit_some(10);
        let filter = Touching(&checked.index, AtomicUsize::new(0));
        let found = tracker.pairs(&checked.index, [LayerFilter::ALL; 2], &filter).unwrap();
        assert!(found == checked.plain_pairs([LayerFilter::ALL; 2]));
    }
}
