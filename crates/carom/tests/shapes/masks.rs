use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;

use carom::{Circle, ErrorKind, Mask, Rect, Segment, Vec2};
use fastrand::Rng;

use crate::{assert_refused, one_of_each, rect};

type Pixel = (i32, i32);

/// Every pixel of the frame, by rows.
fn frame(mask: &Mask) -> impl Iterator<Item = Pixel> + use<> {
    let width = mask.width() as i32;
    (0..mask.height() as i32).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn pixels(mask: &Mask) -> Vec<Pixel> {
    frame(mask).filter(|&pixel| mask.get(pixel)).collect()
}

fn center((x, y): Pixel) -> Vec2 {
    Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// Noise of any density, often about a word wide or high.
pub fn noise(random: &mut Rng) -> Mask {
    let mut side = || random.choice([1, 5, 20, 63, 64, 65, 127, 129]).unwrap();
    let (width, height, density) =
        (side(), side(), random.choice([0.002, 0.03, 0.5, 1.0]).unwrap());
    Mask::from_fn(width, height, |_, _| random.f64() < density).unwrap()
}

#[test]
fn the_cases_at_word_edges() {
    for (x, left) in [(-2, 69), (63, 67)] {
        let mut bar = Mask::full(70, 1).unwrap();
        assert_eq!(bar.erase(&Mask::full(3, 1).unwrap().at((x, 0), 0.0).unwrap()), 70 - left);
        assert_eq!(bar.count(), left);
    }
    let (large, small) =
        (Mask::full(8, 8).unwrap(), Mask::full(4, 4).unwrap().translated((6, 5)).unwrap());
    assert_eq!(
        (large.overlap_area(&small), large.overlap_bounds(&small)),
        (6, Some(rect(6, 5, 2, 3)))
    );
}

#[test]
fn bytes_become_pixels() {
    let mut random = Rng::with_seed(1);
    for (width, height) in [(0, 3), (1, 1), (63, 65), (64, 64), (65, 130), (130, 2)] {
        let rgba: Vec<u8> = (0..width * height * 4).map(|_| random.u8(126..129)).collect();
        let alpha: Vec<u8> = rgba.iter().skip(3).step_by(4).copied().collect();
        let at = |x, y| (y * width + x) as usize;
        let opaque = Mask::from_fn(width, height, |x, y| alpha[at(x, y)] == 128).unwrap();
        assert!(
            frame(&opaque)
                .all(|(x, y)| opaque.get((x, y)) == (alpha[at(x as u32, y as u32)] == 128))
        );
        assert_eq!(Mask::from_alpha(width, height, &alpha, 127).unwrap(), opaque);
        assert_eq!(Mask::from_rgba(width, height, &rgba, 127).unwrap(), opaque);
        let keyed =
            Mask::from_fn(width, height, |x, y| rgba[at(x, y) * 4..][..3] != [126, 127, 128]);
        assert_eq!(Mask::from_color_key(width, height, &rgba, [126, 127, 128]), keyed);
    }
}

#[test]
fn bad_sizes_are_refused() {
    assert_eq!(Mask::new(16_385, 1).unwrap_err().kind(), ErrorKind::LimitExceeded);
    assert_refused(Mask::from_alpha(u32::MAX, u32::MAX, &[], 0), "16384 pixels a side");
    assert_refused(Mask::from_rgba(4, 4, &[0; 63], 0), "needs 64 bytes, but got 63");
    assert_refused(Mask::from_shape(&Circle::new(0.0, 0.0, 1e12).unwrap()), "16384");
    let mut mask = Mask::full(16_384, 2).unwrap();
    assert_refused(mask.scaled((1.5, 1.0)), "24576x2");
    assert_refused(mask.inflated(1.0), "16386x4");
    assert_refused(mask.frames(0, 2), "0x2");
    assert_refused(Mask::new(4096, 4096).unwrap().frames(1, 1), "262144 frames at most");
    assert_refused(mask.set((-1, 0), true), "(-1, 0)");
    assert_refused(mask.with_smoothing(32), "smoothing");
    assert!(!mask.get((i32::MIN, i32::MAX)));
}

#[test]
fn two_masks_agree_with_a_pixel_by_pixel_oracle() {
    let mut random = Rng::with_seed(2);
    for _ in 0..400 {
        let (a, b) = (noise(&mut random), noise(&mut random));
        let (x, y) = (
            random.i32(-(b.width() as i32)..=a.width() as i32),
            random.i32(-(b.height() as i32)..=a.height() as i32),
        );
        let half = random.u8(..4) == 0;
        let placed = b.at((f64::from(x) + if half { 0.5 } else { 0.0 }, y), 0.0).unwrap();
        let covered = |&(column, row): &Pixel| {
            b.get((column - x, row - y)) || (half && b.get((column - x - 1, row - y)))
        };
        let common: Vec<_> = pixels(&a).into_iter().filter(covered).collect();
        let mask = a.overlap_mask(&placed);
        assert_eq!(pixels(&mask), common);
        assert_eq!(a.overlap_area(&placed), common.len() as u64);
        assert_eq!(a.overlap_point(&placed), common.first().copied());
        assert_eq!(a.overlap_bounds(&placed), common.first().map(|_| mask.bounds()));
    }
}

#[test]
fn painting_changes_the_pixels_whose_centres_are_inside() {
    let mut random = Rng::with_seed(3);
    for shape in one_of_each().iter().filter(|shape| !matches!(shape, carom::Shape::Segment(_))) {
        for round in 0..8 {
            let angle = if round < 2 { 0.0 } else { random.f64() * 7.0 };
            let brush = shape.at((random.f64() * 90.0, random.f64() * 70.0), angle).unwrap();
            let before =
                Mask::from_fn(90, 70, |_, _| random.bool()).unwrap().translated((-3, 2)).unwrap();
            let (mut filled, mut erased) = (before.clone(), before.clone());
            assert_eq!(filled.fill(&brush), filled.count() - before.count());
            assert_eq!(erased.erase(&brush), before.count() - erased.count());
            let copy = Mask::from_shape(&brush).unwrap();
            for pixel in frame(&before) {
                let point = center(pixel) + before.origin();
                let (was, inside) = (before.get(pixel), brush.contains(point));
                let got = (filled.get(pixel), erased.get(pixel), copy.contains(point));
                assert_eq!(got, (was || inside, was && !inside, inside), "{shape:?} {pixel:?}");
            }
            assert_eq!(filled.count(), pixels(&filled).len() as u64);
        }
    }
}

#[test]
fn painting_settles_ties_as_contains_does() {
    let square = Mask::from_shape(&Rect::new(0.5, 0.5, 3.0, 2.0).unwrap()).unwrap();
    assert_eq!((square.count(), square.bounds()), (6, rect(0, 0, 3, 2)));
    assert_eq!(Mask::from_shape(&Circle::new(0.5, 0.5, 5.0).unwrap()).unwrap().count(), 81);
    let line = Mask::from_shape(&Segment::new((0.5, 3.0), (99.5, 40.0)).unwrap()).unwrap();
    assert!(line.parts().len() == 1 && line.count() < 140);
    let mut all = Mask::new(100, 100).unwrap();
    assert_eq!(all.fill(&Circle::new(0.0, 1e14, 1e15).unwrap()), 10_000);
    assert_eq!(all.erase(&rect(-500, -500, 10, 10)), 0);
    assert_eq!((all.erase(&all.clone()), all.bounds()), (10_000, rect(0, 0, 0, 0)));
}

#[test]
fn transforms_move_every_pixel() {
    let mut random = Rng::with_seed(4);
    for _ in 0..40 {
        let mask = noise(&mut random);
        let (right, bottom) = (mask.width() as i32 - 1, mask.height() as i32 - 1);
        let (across, down) = (mask.mirrored(true, false), mask.mirrored(false, true));
        let (turned, doubled) = (mask.rotated(FRAC_PI_2).unwrap(), mask.scaled((2, 3)).unwrap());
        let cut = mask.cropped(-3, 2, 70, 200).unwrap();
        for (x, y) in frame(&mask) {
            let images = [
                across.get((right - x, y)),
                down.get((x, bottom - y)),
                turned.get((bottom - y, x)),
                doubled.get((2 * x + 1, 3 * y)),
            ];
            assert_eq!(images, [mask.get((x, y)); 4]);
            assert_eq!(cut.get((x + 3, y - 2)), mask.get((x, y)) && x < 67 && y >= 2);
        }
        assert_eq!([across.count(), turned.count(), doubled.count() / 6], [mask.count(); 3]);
        assert_eq!(
            turned.rotated(0.3).unwrap().rotated(-0.3 - FRAC_PI_2).unwrap().count(),
            mask.count()
        );
        assert_eq!(doubled.scaled((0.5, 1.0 / 3.0)).unwrap(), mask);
    }
}

#[test]
fn a_sheet_is_cut_into_frames() {
    let sheet = Mask::from_fn(100, 20, |x, y| x % 33 <= x / 33 + 3 * (y / 10)).unwrap();
    let counts: Vec<_> = sheet.frames(33, 10).unwrap().iter().map(Mask::count).collect();
    assert_eq!(counts, [10, 20, 30, 40, 50, 60]);
}

#[test]
fn inflating_measures_from_pixel_centres() {
    let mut random = Rng::with_seed(5);
    let mask =
        Mask::from_fn(70, 30, |x, _| random.f64() < if x < 30 { 0.01 } else { 0.99 }).unwrap();
    for margin in [0.0, 1.0, 2.6] {
        let (grown, shrunk) = (mask.inflated(margin).unwrap(), mask.inflated(-margin).unwrap());
        let gap = |steps: i32| (f64::from(steps.abs()) - 0.5).max(0.0);
        for (x, y) in (-5..75).flat_map(|x| (-5..35).map(move |y| (x, y))) {
            let near = (-4..5).flat_map(|right| (-4..5).map(move |down| (right, down)));
            let near: Vec<_> = near
                .filter(|&(right, down)| gap(right).hypot(gap(down)) <= margin)
                .map(|(right, down)| mask.get((x + right, y + down)))
                .collect();
            assert_eq!(grown.contains(center((x, y))), near.contains(&true));
            assert_eq!(shrunk.contains(center((x, y))), !near.contains(&false));
        }
    }
}

#[test]
fn parts_agree_with_a_flood_fill() {
    let mut random = Rng::with_seed(6);
    for density in [0.05, 0.3, 0.4, 0.6] {
        let mask = Mask::from_fn(130, 70, |_, y| y != 9 && random.f64() < density).unwrap();
        let mut left: BTreeSet<_> = pixels(&mask).iter().map(|&(x, y)| (y, x)).collect();
        for part in mask.parts() {
            let (mut group, mut open) = (BTreeSet::new(), vec![left.pop_first().unwrap()]);
            while let Some((y, x)) = open.pop() {
                group.insert((y, x));
                open.extend(
                    (0..9).filter_map(|step| left.take(&(y + step / 3 - 1, x + step % 3 - 1))),
                );
            }
            let (x, y) = (part.origin().x as i32, part.origin().y as i32);
            assert!(pixels(&part).iter().map(|pixel| (pixel.1 + y, pixel.0 + x)).eq(group));
            assert_eq!(part.bounds().size(), (part.width(), part.height()).into());
        }
        assert!(left.is_empty());
    }
}

#[test]
fn the_centroid_and_the_hull_agree_with_the_pixels() {
    let mut random = Rng::with_seed(7);
    for mask in (0..30).map(|_| noise(&mut random)) {
        let centers: Vec<_> = pixels(&mask).into_iter().map(center).collect();
        let Some(hull) = mask.convex_hull() else {
            assert!(
                centers.is_empty() && mask.centroid().is_none() && mask.outline(1.0) == Ok(None)
            );
            continue;
        };
        let mean =
            centers.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / centers.len() as f64;
        assert_eq!(mask.centroid(), Some(mean));
        assert!(
            centers.iter().all(|&point| hull.contains(point)) && hull.bounds() == mask.bounds()
        );
        assert!(
            hull.points()
                .iter()
                .all(|&corner| centers.iter().any(|&point| (point - corner).length() < 0.71))
        );
    }
}

#[test]
fn an_outline_keeps_to_its_tolerance() {
    let mut random = Rng::with_seed(8);
    for _ in 0..20 {
        let mask = Mask::from_fn(30, 30, |_, _| random.f64() < 0.45).unwrap();
        let largest = mask.parts().into_iter().rev().max_by_key(Mask::count).unwrap();
        let exact = mask.outline(0.0).unwrap().unwrap();
        assert_eq!(
            (largest.overlap_area(&exact), exact.bounds()),
            (largest.count(), largest.bounds())
        );
        for tolerance in [0.8, 2.0, 50.0] {
            let rough = mask.outline(tolerance).unwrap().unwrap();
            let reach = rough.inflated(tolerance + 1e-9).unwrap();
            assert!(
                rough.points().len() >= 3
                    && exact.points().iter().all(|&point| reach.contains(point))
            );
        }
    }
    let corner = Mask::from_fn(9, 9, |x, y| x < 3 || y < 3).unwrap();
    assert_eq!(corner.outline(1.0).unwrap().unwrap().points().len(), 6);
}
