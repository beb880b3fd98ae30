use bevy_ecs::system::RunSystemOnce;
use bevy_math::{Isometry2d, Rot2};

use crate::game::*;

#[test]
fn queries_answer_in_entities_and_bevys_axes() {
    let mut game = Game::new();
    let (floor, hero) = (game.floor(0.0), game.hero(0.0, 50.0));
    game.step();
    let system = move |query: SpatialQuery| {
        let (all, solids) =
            (SpatialQueryFilter::default(), SpatialQueryFilter::from_mask(LayerMask::SOLIDS));
        let (top, down) = (vec2(0.0, 100.0), vec2(0.0, -200.0));
        let entities = |hits: Vec<Hit>| hits.iter().map(|hit| hit.entity).collect::<Vec<_>>();

        let hit = query.cast_ray(top, down, &all.clone().with_excluded_entities([hero])).unwrap();
        assert_eq!(
            (hit.entity, hit.point, hit.normal, hit.fraction),
            (floor, Vec2::ZERO, Vec2::Y, 0.5)
        );
        assert_eq!(entities(query.ray_hits(top, down, &all)), [hero, floor]);
        assert_eq!(query.cast_ray(top, down, &SpatialQueryFilter::from_mask("unknown")), None);

        let stick = Collider::segment(Vec2::ZERO, vec2(50.0, 0.0));
        let hanging = Isometry2d::new(top, Rot2::degrees(-90.0));
        assert_eq!(query.cast_shape(&stick, hanging, down, &solids).unwrap().fraction, 0.25);
        assert_eq!(entities(query.shape_hits(&square(), top, down, &all)), [hero, floor]);
        assert_eq!(query.shape_intersections(&stick, hanging, &all), [hero]);

        assert_eq!(query.nearest(top, &all), Some(hero));
        assert_eq!(query.overlapping(hero, &all), []);
        assert_eq!(query.free_spot(&square(), vec2(3.0, 1.0), &solids), Some(vec2(3.0, 5.0)));
        assert!(
            query.fits(hero, &Collider::circle(50.0)) && !query.fits(hero, &Collider::circle(51.0))
        );
        let heights = query.visibility(top, 150.0, &solids).into_iter().map(|corner| corner.y);
        assert!(heights.fold(f32::MAX, f32::min).abs() < 1e-3);
    };
    game.world().run_system_once(system).unwrap();
}
