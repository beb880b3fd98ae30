//! The first impact among many bodies, against that of every two of them.

use carom::{Body, Circle, Vec2, World};
use fastrand::Rng;

#[test]
fn the_first_impact_of_many_is_the_earliest_of_all_pairs() {
    let diagonal = Vec2::new(0.6, 0.8);
    // In a row, in a column, and side by side with long diagonal moves.
    let layouts = [
        (Vec2::RIGHT, Vec2::ZERO),
        (Vec2::DOWN, Vec2::ZERO),
        (Vec2::new(-0.8, 0.6), diagonal * 1e4),
    ];
    for (seed, (line, shared_move)) in (0..).zip(layouts) {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(seed));
        let ball = Body::new(Circle::new(0.0, 0.0, 5.0).unwrap());
        let mut places: Vec<u32> = (0..120).collect();
        rng.shuffle(&mut places);
        let add = |place| world.add(ball.clone().position(line * f64::from(16 * place)), ());
        let balls: Vec<_> = places.into_iter().map(add).map(Result::unwrap).collect();
        let deltas: Vec<_> = balls.iter().map(|_| shared_move + line * (rng.f64() * 9.0)).collect();

        let pairs = (0..balls.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let impacts = pairs.filter_map(|two| {
            world.first_impact(&two.map(|i| balls[i]), &two.map(|i| deltas[i])).unwrap()
        });
        let earliest = impacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction));
        assert!(earliest.is_some());
        assert_eq!(world.first_impact(&balls, &deltas).unwrap(), earliest);
    }
}
