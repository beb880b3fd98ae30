//! Box sets as JSON.

use carom::{
    Animation, Boundary, BoxSet, Capsule, Circle, ErrorKind, Frame, Hitbox, Hurtbox, Mask, Polygon,
    Repeat, Segment, Shape, TileMap, Value, World,
};

use crate::length::setting;
use crate::{assert_refused, body_at, rect, victim_at};

const VERSION_1: &str = include_str!("fixtures/version-1.json");

pub fn knight() -> BoxSet {
    let trunk = Hurtbox::new(Capsule::new((0, -24), (0, -8), 8.0).unwrap()).named("trunk");
    let head = Hurtbox::new(Circle::new(0.5, -36.0, 5.0).unwrap()).named("head").with_priority(1);
    let plume = Mask::from_fn(4, 3, |x, y| x >= y).unwrap().translated((-2, -44)).unwrap();
    let blade = Hitbox::new(Polygon::new([(8, -30), (40, -20), (8, -10), (14, -20)]).unwrap())
        .named("blade")
        .with("damage", 12)
        .with("knockback", [3.0, -0.1])
        .with(
            "effects",
            Value::map([("cry", "\"É\"\n".into()), ("burns", true.into()), ("aura", Value::Null)]),
        )
        .with_priority(-2)
        .with_trail(true);
    let spark = Hitbox::new(Segment::new((0, 0), (30, 0)).unwrap()).with_repeat(Repeat::Every(5));
    let ring = Hitbox::new(Boundary::new(rect(-9, -9, 18, 18))).with_repeat(Repeat::OncePerPart);
    let slash = Frame::new(3).hitbox(blade).hitbox(spark.with_group(2).with_clashes(false));
    BoxSet::new([
        Animation::new("idle", [Frame::new(8).hurtbox(trunk).hurtbox(head).hurtbox(plume)])
            .looping(),
        Animation::new("slash", [Frame::new(4), slash.hurtbox(rect(-8, -32, 16, 32))]).then("idle"),
        Animation::new("burst", [Frame::new(1).hitbox(ring)]),
    ])
    .unwrap()
}

#[test]
fn version_1_is_read_and_written_as_it_was_released() {
    assert_eq!(BoxSet::from_json(VERSION_1).unwrap(), knight());
    assert_eq!(knight().to_json(), VERSION_1);
    assert_eq!(BoxSet::from_value(&knight().to_value()).unwrap(), knight());
}

#[test]
fn every_shape_and_number_comes_back_exactly() {
    let mut rng = fastrand::Rng::with_seed(1);
    let triangle = Polygon::new([(0, 0), (9, 1), (4, 7)]).unwrap();
    let shapes: [Shape; 6] = [
        rect(0, 0, 3, 4).into(),
        triangle.inflated(0.3).unwrap().into(),
        triangle.into(),
        TileMap::from_rows(["#/-"], (4, 4)).unwrap().into(),
        Mask::full(5, 2).unwrap().into(),
        Mask::new(0, 3).unwrap().into(),
    ];
    for round in 0..120 {
        let mut number = || (rng.f64() - 0.5) * 10f64.powi(rng.i32(-20..6));
        let shape = shapes[round % 6].rotated(number() * (round / 6 % 2) as f64).unwrap();
        let hitbox = Hitbox::new(shape.translated((number(), number())).unwrap());
        let hitbox = hitbox.with("far", number() * 1e300).with("whole", i64::MIN + round as i64);
        let set = BoxSet::new([Animation::new("", [Frame::new(u32::MAX).hitbox(hitbox)])]).unwrap();
        assert_eq!(BoxSet::from_json(&set.to_json()).unwrap(), set);
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (good, bad, words) in [
        ("\"version\": 1", "\"version\": 2, \"more\": 0", "version 2, but this release reads 1"),
        ("carom box set", "tiles", "does not say \"format\""),
        ("\"ticks\": 3", "\"ticks\": 2.5", "states[1].frames[1].ticks: expected a whole number"),
        ("\"ticks\": 3", "\"ticks\": 0", "state \"slash\": frame 1: ticks must be 1 or more"),
        ("\"ticks\": 3", "\"ticks\": 3, \"ticks\": 3", "\"ticks\" stands twice"),
        ("\"ticks\": 3", "\"ticks\": ", "at line"),
        ("\"trail\"", "\"trial\"", "hitboxes[0]: \"trial\" is not one of the keys"),
        ("[-8, -32, 16, 32]", "[-8, -32, -16, 32]", "rect: width must be 0 or more"),
        (
            "[-8, -32, 16, 32]",
            "[-8, -32, 16]",
            "expected [x, y, width, height], but found a list of 3",
        ),
        ("\"rect\":", "\"circle\": [0, 0, 1], \"rect\":", "but has 2"),
        ("\".###\"", "\".##\"", "row 1 must be 4 of"),
        ("\"bytes\": \"", "\"bytes\": \"é", "hexadecimal digits"),
        ("\"next\": \"idle\"", "\"next\": \"rest\"", "no state \"rest\""),
    ] {
        assert!(VERSION_1.contains(good), "{good}");
        assert_refused(BoxSet::from_json(&VERSION_1.replacen(good, bad, 1)), words);
    }
    assert_eq!(BoxSet::from_json(&"[".repeat(100_000)).unwrap_err().kind(), ErrorKind::InvalidData);
}

#[test]
fn changed_text_is_refused_or_gives_a_set_that_plays_and_saves() {
    let is_mark = |letter: char| ",:[]{}".contains(letter);
    let words: Vec<&str> = VERSION_1.split_inclusive(is_mark).collect();
    let odd =
        ["0", "-1", "1e15", "-1e300", "1e-320", "4294967296", "0.5", "null", "[]", "{}", "\"\""];
    let (rounds, mut accepted) = (setting("CAROM_FUZZ_ROUNDS", 2000), 0);
    for seed in 0..rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut changed: Vec<String> = words.iter().map(|&word| word.into()).collect();
        for _ in 0..rng.u8(1..4) {
            let (at, other) = (rng.usize(..words.len()), words[rng.usize(..words.len())]);
            let mark = words[at].trim_start_matches(|letter| !is_mark(letter));
            changed[at] = match rng.u8(..6) {
                0 => String::new(),
                1 => other.into(),
                2 => format!("{}{mark}", other.trim_end_matches(is_mark)),
                3 => words[at].replacen(rng.digit(16), &rng.digit(16).to_string(), 1),
                _ => format!("{}{mark}", rng.choice(odd).unwrap()),
            };
        }
        let Ok(set) = BoxSet::from_json(&changed.concat()) else { continue };
        accepted += 1;
        assert_eq!(BoxSet::from_json(&set.to_json()).as_ref(), Ok(&set), "seed {seed}");
        let mut world = World::new();
        let (fighter, _) = (body_at(&mut world, 0, 20), victim_at(&mut world, 10, 0));
        world.set_box_set(fighter, Some(&set)).unwrap();
        for state in set.states() {
            world.play(fighter, state.name()).unwrap();
            (0..6).for_each(|_| _ = world.end_frame());
        }
    }
    assert!((rounds / 20..rounds / 2).contains(&accepted), "{accepted} were accepted");
}
