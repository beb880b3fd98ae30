//! The `parallel` feature changes no answer.

use carom::Vec2;

use crate::crowd::{Crowd, any_shape};

#[test]
fn any_number_of_threads_gives_the_same_pairs() {
    let mut crowd = Crowd::new(50_000, Vec2::ZERO, any_shape);
    let [many, few] = ["many", "few"].map(|name| crowd.world.layer(name).unwrap());
    let world = &crowd.world;
    let others = |body: carom::BodyRef<()>| body.overlapping().all();
    let each_way = world
        .bodies()
        .flat_map(|body| others(body).into_iter().map(move |other| (body.handle(), other)));
    let each_way: Vec<_> = each_way.collect();
    let layer = |body| world.body(body).unwrap().layer();
    let all: Vec<_> = each_way.iter().copied().filter(|(a, b)| a < b).collect();
    let between: Vec<_> =
        each_way.iter().copied().filter(|&(a, b)| (layer(a), layer(b)) == (few, many)).collect();
    assert!(between.len() > 1000);
    for threads in [1, 2, 3, 7] {
        let (pool, world) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), world.clone());
        assert!(pool.install(|| world.pairs().all()) == all, "{threads} threads");
        assert!(pool.install(|| world.pairs().between(few, many).all()) == between);
    }
}
