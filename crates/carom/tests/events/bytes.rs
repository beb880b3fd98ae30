use carom::{Body, ErrorKind, Polygon, Snapshot, World};
use fastrand::Rng;

use super::length::setting;
use super::rollback::call;
use super::script::crowd;

/// A world in mid-frame.
fn busy_world(seed: u64) -> World<u32> {
    let mut world = crowd(&mut Rng::with_seed(seed), 12, 25);
    (0..70).for_each(|step| _ = call(&mut world, seed, step));
    world
}

/// Makes the checksum at the end of changed bytes right again.
fn reseal(bytes: &mut [u8]) {
    let (content, sum) = bytes.split_last_chunk_mut::<4>().unwrap();
    let digest = content.chunks(8).fold(0x6361_726f_6d21_0001_u64, |digest, eight| {
        let word = eight.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let mut state = (digest ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^ (state >> 31)
    });
    *sum = (digest as u32).to_le_bytes();
}

#[test]
fn every_cut_and_every_changed_byte_is_an_error() {
    let bytes = busy_world(1).snapshot().to_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        for damaged in [&bytes[..at], &changed] {
            assert_eq!(Snapshot::from_bytes(damaged).unwrap_err().kind(), ErrorKind::InvalidData);
        }
    }
}

#[test]
fn errors_say_what_is_wrong() {
    let saved = busy_world(1).snapshot();
    let message = |bytes: &[u8]| Snapshot::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(message(b"PNG"), "these bytes are not a saved snapshot");
    assert!(message(b"carom snapshot\x03....").contains("format 3"));
    assert!(message(&saved.to_bytes()[..99]).contains("checksum"));

    let message = |bytes| Snapshot::<u8>::from_bytes_with_data(bytes).unwrap_err().to_string();
    let (without, with) = (saved.to_bytes(), saved.to_bytes_with_data().unwrap());
    assert!(message(&without).contains("without data"));
    assert!(message(&with).contains("not of this type"));
    assert_eq!(Snapshot::from_bytes(&with).unwrap().checksum(), saved.checksum());
}

#[test]
fn changed_bytes_with_a_right_checksum_are_refused_or_give_a_world_that_works() {
    let rounds = setting("CAROM_FUZZ_ROUNDS", 4000);
    let originals: Vec<Vec<u8>> =
        (0..16).map(|seed| busy_world(seed).snapshot().to_bytes()).collect();
    let (mut world, mut accepted) = (World::new(), 0);
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = originals[seed as usize % originals.len()].clone();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(15..bytes.len() - 12);
            let extreme = [f64::NAN, f64::INFINITY, -1e15, 9e17, 1e-320][rng.usize(..5)];
            match rng.u8(..8) {
                0 => bytes[at..at + 8].copy_from_slice(&extreme.to_le_bytes()),
                1 => _ = bytes.remove(at),
                2..5 => bytes[at] = rng.u8(..14),
                _ => bytes[at] = rng.u8(..),
            }
        }
        reseal(&mut bytes);
        if let Ok(saved) = Snapshot::from_bytes(&bytes) {
            accepted += 1;
            world.restore_with(&saved, |_, _, ()| 0);
            if world.find_layers(super::script::LAYERS).is_ok() {
                (6..16).for_each(|step| _ = call(&mut world, seed, step));
            }
            world.end_frame();
            world.retain(|_| false);
            world.end_frame();
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_shape_that_many_bodies_share_is_stored_once() {
    let corners =
        (0..500).map(|corner| carom::Vec2::RIGHT.rotated(f64::from(corner) * 0.01) * 99.0);
    let (shape, mut world) = (Polygon::new(corners).unwrap(), World::new());
    (0..100).for_each(|x| _ = world.add(Body::new(&shape).position((x, 0)), ()));
    assert!(world.snapshot().to_bytes().len() < 500 * 16 + 100 * 50);
}
