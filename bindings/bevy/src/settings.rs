//! A copy of the components that describe one body, for finding what changed and for rollback.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use crate::components::{
    BlockedBy, BodyKind, CarriesRiders, ColliderDisabled, Hitbox, Hurtbox, Mass, OneWay, Pushes,
    Team,
};
use crate::layers::CollisionLayer;

macro_rules! settings {
    ($($field:ident: $component:ty),+ $(,)?) => {
        /// Every component that [`Settings`] holds.
        pub type SettingsBundle = ($($component,)+);

        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $(pub $field: Option<$component>,)+
        }

        #[derive(QueryData)]
        pub struct SettingsQuery {
            $($field: Option<&'static $component>,)+
        }

        impl Settings {
            pub fn read(item: &SettingsQueryItem) -> Self {
                Self { $($field: item.$field.cloned(),)+ }
            }

            /// Inserts and removes components until the entity has just these.
            pub fn write(&self, entity: &mut EntityWorldMut) {
                $(if entity.get::<$component>() != self.$field.as_ref() {
                    match &self.$field {
                        Some(component) => entity.insert(Clone::clone(component)),
                        None => entity.remove::<$component>(),
                    };
                })+
            }
        }
    };
}

settings! {
    kind: BodyKind,
    layer: CollisionLayer,
    blocked_by: BlockedBy,
    pushes: Pushes,
    carries: CarriesRiders,
    one_way: OneWay,
    mass: Mass,
    disabled: ColliderDisabled,
    hitbox: Hitbox,
    hurtbox: Hurtbox,
    team: Team,
}

impl Settings {
    pub fn kind(&self) -> BodyKind {
        self.kind.unwrap_or_default()
    }
}
