use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_gizmos::GizmoAsset;

use crate::game::*;

#[test]
fn gizmos_outline_a_collider_where_it_is() {
    let mut game = Game::with(|app| {
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()))
            .init_asset::<GizmoAsset>();
    });
    game.0.add_plugins(CaromDebugPlugin);
    game.hero(20.0, 30.0);
    game.step();
    let assets = game.world().resource::<Assets<GizmoAsset>>();
    let points = assets.iter().flat_map(|(_, gizmo)| gizmo.buffer().list_positions.clone());
    let drawn = points.fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.truncate()));
    assert_eq!(drawn, Rect::new(15.0, 25.0, 25.0, 35.0));
}
