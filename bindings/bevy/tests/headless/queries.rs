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

#[test]
fn pairs_have_the_first_layers_entity_first() {
    let mut game = Game::new();
    let (floor, hero, _apart) = (game.floor(0.0), game.hero(0.0, 0.0), game.hero(0.0, 50.0));
    assert_eq!(game.query().pairs("hero", LayerMask::SOLIDS), [(hero, floor)]);
    assert_eq!(game.query().pairs(LayerMask::SOLIDS, "hero"), [(floor, hero)]);
    assert_eq!(game.query().pairs(LayerMask::ALL, LayerMask::ALL).len(), 1);
}

#[test]
fn a_cone_and_a_grid_lie_the_right_way_up() {
    use std::f32::consts::{FRAC_PI_2, TAU};
    let mut game = Game::new();
    game.floor(0.0);
    let (query, all, eye) = (game.query(), SpatialQueryFilter::default(), vec2(0.0, 10.0));
    let highest = |direction| {
        let outline = query.visibility_cone(eye, 50.0, direction, 1.0, &all);
        outline.iter().map(|corner| corner.y).fold(f32::MIN, f32::max).round()
    };
    assert_eq!([highest(FRAC_PI_2), highest(-FRAC_PI_2)], [60.0, 10.0]);
    assert_eq!(query.visibility_cone(eye, 50.0, 0.0, TAU, &all), query.visibility(eye, 50.0, &all));

    let rows = |shape| {
        let area = Rect::new(0.0, -10.0, 10.0, 20.0);
        let grid = query.occupancy(area, Vec2::splat(10.0), shape, &all).unwrap();
        [0, 1, 2].map(|row| grid.get((0, row)))
    };
    assert_eq!(rows(None), [false, false, true]);
    assert_eq!(rows(Some(&Collider::circle(6.0))), [false, true, true]);
}
