//! Under random edits, events must keep a plain set of pairs equal to what overlaps.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use carom::{Event, EventKind, Handle, Layer, World, overlaps};
use fastrand::Rng;

use super::script::{WATCHES, crowd, edit};

type Pairs = BTreeSet<((Layer, Layer), Handle, Handle)>;

fn overlapping(world: &World<u32>) -> Pairs {
    let mut pairs = Pairs::new();
    for (first, second, _) in WATCHES {
        let on = |name| world.bodies().filter(move |it| it.enabled() && it.layer_name() == name);
        for (a, b) in on(first).flat_map(|a| on(second).map(move |b| (a, b))) {
            if (first != second || a.handle() < b.handle()) && overlaps(&a, &b) {
                pairs.insert(((a.layer(), b.layer()), a.handle(), b.handle()));
            }
        }
    }
    pairs
}

fn apply(events: &[Event], inside: &mut Pairs) {
    assert!(events.is_sorted_by_key(|it| (Reverse(it.priority), it.fraction, it.a, it.b)));
    for event in events {
        assert!((0.0..=1.0).contains(&event.fraction), "{event:?}");
        let pair = (event.layers, event.a, event.b);
        match event.kind {
            EventKind::Enter => assert!(inside.insert(pair), "a second enter: {event:?}"),
            EventKind::Exit => assert!(inside.remove(&pair), "an exit with no enter: {event:?}"),
            _ => {}
        }
    }
}

#[test]
fn enters_and_exits_balance_under_random_edits() {
    let mut count = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        // In the large worlds few bodies change, so the still ones are found through the index.
        let (bodies, reach) = if seed % 10 == 0 { (300, 200) } else { (25, 40) };
        let (mut world, mut inside) = (crowd(rng, bodies, reach), Pairs::new());
        for frame in 0..25 {
            let sweeps = rng.u8(..4) > 0;
            (0..rng.u8(..30)).for_each(|_| edit(&mut world, rng, reach, sweeps));
            let events = world.end_frame();
            apply(&events, &mut inside);
            assert_eq!(inside, overlapping(&world), "seed {seed}, frame {frame}");
            count += events.len();
        }
        world.retain(|_| false);
        apply(&world.end_frame(), &mut inside);
        assert!(inside.is_empty());
    }
    assert!(count > 5000, "only {count} events");
}
