//! Debug drawing through gizmos.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_reflect::Reflect;
use carom::Drawing;

use crate::axes::to_bevy;
use crate::world::CollisionWorld;

/// Draws what collision sees at the last fixed step: every enabled collider in the colour of its
/// layer, one-way arrows, hitboxes and hurtboxes. It needs Bevy's `GizmoPlugin`.
#[derive(Clone, Debug, Default)]
#[doc(alias("PhysicsDebugPlugin"))]
pub struct CaromDebugPlugin;

/// The gizmo group of [`CaromDebugPlugin`]. Switch it off or style it in the `GizmoConfigStore`.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct CollisionGizmos;

impl Plugin for CaromDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CollisionWorld>()
            .init_gizmo_group::<CollisionGizmos>()
            .add_systems(PostUpdate, draw);
    }
}

fn draw(world: Res<CollisionWorld>, mut gizmos: Gizmos<CollisionGizmos>) {
    if !gizmos.config.enabled {
        return;
    }
    for outline in Drawing::of(world.carom()).outlines() {
        let color = Color::srgb_u8(outline.color()[0], outline.color()[1], outline.color()[2]);
        for (start, end) in outline.lines() {
            gizmos.line_2d(to_bevy(start), to_bevy(end), color);
        }
    }
}
