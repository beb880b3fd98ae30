//! Render interpolation between fixed steps, as in Glenn Fiedler's "Fix Your Timestep!".

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::pose::Planar;

/// Smooths an entity's swept moves and turns for drawing. Outside the fixed schedules its `Transform`
/// lies between the last two steps; inside them it is the true one. A teleport is not smoothed.
#[derive(Component, Clone, Debug, Default)]
pub struct TransformInterpolation {
    translation: Track<Vec2>,
    rotation: Track<Quat>,
}

/// How one value changed in the last step.
#[derive(Clone, Debug, Default)]
struct Track<T> {
    span: Option<(T, T)>,
    /// The interpolated value, while the transform holds it.
    shown: Option<T>,
}

impl<T: Copy + PartialEq> Track<T> {
    fn record(&mut self, from: T, to: T) {
        if from != to {
            let earlier = self.span.filter(|&(_, end)| end == from);
            self.span = Some((earlier.map_or(from, |(start, _)| start), to));
        }
    }

    /// The value to draw. If the game has set the value since the step, that stands.
    fn show(&mut self, now: T, blend: impl FnOnce(T, T) -> T) -> T {
        self.span = self.span.filter(|&(_, to)| to == now);
        self.shown = self.span.map(|(from, to)| blend(from, to));
        self.shown.unwrap_or(now)
    }

    fn true_value(&self, now: T) -> T {
        self.span.filter(|_| self.shown == Some(now)).map_or(now, |(_, to)| to)
    }
}

impl TransformInterpolation {
    pub(crate) fn record(&mut self, from: &Planar, to: &Planar) {
        self.translation.record(from.translation, to.translation);
        self.rotation.record(from.rotation, to.rotation);
    }

    /// `transform` without the interpolation that it may hold.
    pub(crate) fn true_transform(&self, transform: &Transform) -> Transform {
        let translation = self.translation.true_value(transform.translation.truncate());
        transform
            .with_translation(translation.extend(transform.translation.z))
            .with_rotation(self.rotation.true_value(transform.rotation))
    }

    fn is_moving(&self) -> bool {
        self.translation.span.is_some() || self.rotation.span.is_some()
    }
}

type Interpolated<'w, 's> =
    Query<'w, 's, (&'static mut Transform, &'static mut TransformInterpolation), Allow<Disabled>>;

pub fn restore_true_transforms(mut entities: Interpolated) {
    for (mut transform, mut interpolation) in &mut entities {
        if interpolation.is_moving() {
            transform.set_if_neq(interpolation.true_transform(&transform));
            (interpolation.translation.shown, interpolation.rotation.shown) = (None, None);
        }
    }
}

/// Otherwise the interpolated transform would be taken for a teleport.
pub fn restore_on_discard(event: On<Discard, TransformInterpolation>, mut entities: Interpolated) {
    if let Ok((mut transform, interpolation)) = entities.get_mut(event.entity) {
        transform.set_if_neq(interpolation.true_transform(&transform));
    }
}

pub fn begin_step(mut entities: Query<&mut TransformInterpolation, Allow<Disabled>>) {
    for mut interpolation in &mut entities {
        if interpolation.is_moving() {
            *interpolation = TransformInterpolation::default();
        }
    }
}

pub fn interpolate(mut entities: Interpolated, time: Option<Res<Time<Fixed>>>) {
    let fraction = time.map_or(1.0, |time| time.overstep_fraction());
    for (mut transform, mut interpolation) in &mut entities {
        if interpolation.is_moving() {
            let TransformInterpolation { translation, rotation } = &mut *interpolation;
            let shown =
                translation.show(transform.translation.truncate(), |a, b| a.lerp(b, fraction));
            transform.translation = shown.extend(transform.translation.z);
            transform.rotation = rotation.show(transform.rotation, |a, b| a.slerp(b, fraction));
        }
    }
}
