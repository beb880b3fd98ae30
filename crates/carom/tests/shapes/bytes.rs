use carom::{ErrorKind, Shape};

use crate::{assert_refused, one_of_each};

#[test]
fn every_shape_comes_back_equal() {
    for shape in one_of_each() {
        assert_eq!(Shape::from_bytes(&shape.to_bytes()).unwrap(), shape);
    }
}

#[test]
fn the_first_format_is_still_read() {
    let unhex = |line: &str| -> Vec<u8> {
        (0..line.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&line[at..at + 2], 16).unwrap())
            .collect()
    };
    let lines = include_str!("fixtures/format-1.hex").lines();
    let shapes: Vec<_> = lines.map(|line| Shape::from_bytes(&unhex(line)).unwrap()).collect();
    assert_eq!(shapes, one_of_each());
}

#[test]
fn damage_is_noticed() {
    assert_refused(Shape::from_bytes(b"PNG"), "not a saved shape");
    assert_refused(Shape::from_bytes(b"carom shape\x02"), "format 2");
    for bytes in one_of_each().iter().map(Shape::to_bytes) {
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 0x10;
            assert_eq!(Shape::from_bytes(&changed).unwrap_err().kind(), ErrorKind::InvalidData);
            assert_eq!(Shape::from_bytes(&bytes[..at]).unwrap_err().kind(), ErrorKind::InvalidData);
        }
    }
}

#[test]
fn without_a_checksum_damage_gives_an_error_or_a_sound_shape() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for shape in one_of_each() {
        let bytes = postcard::to_allocvec(&shape).unwrap();
        for _ in 0..1500 {
            let mut changed = bytes.clone();
            for _ in 0..random.u8(1..4) {
                changed[random.usize(..bytes.len())] =
                    [0, 0x7f, 0xff, random.u8(..)][random.usize(..4)];
            }
            match postcard::from_bytes::<Shape>(&changed) {
                Ok(read) => {
                    assert!(read.bounds().width().is_finite());
                    let copy = Shape::from_bytes(&read.to_bytes()).unwrap();
                    assert_eq!(copy.contains((3, 3)), read.contains((3, 3)));
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 1000);
}
