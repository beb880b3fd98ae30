//! Which bodies push actors or carry riders in their own moves.

use std::collections::BTreeMap;

use crate::store::{Layers, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PushSettings {
    pub pushes: Layers,
    pub carries: bool,
}

/// By slot, the settings that are not the default. Exactly those bodies have `moves_others` set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pushers(BTreeMap<u32, PushSettings>);

impl Pushers {
    pub fn get(&self, slot: u32) -> PushSettings {
        self.0.get(&slot).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, PushSettings)> {
        self.0.iter().map(|(&slot, &settings)| (slot, settings))
    }

    #[inline]
    pub fn set(&mut self, store: &mut Store, slot: u32, settings: PushSettings) {
        let moves_others = settings != PushSettings::default();
        let had_settings =
            std::mem::replace(&mut store.states[slot as usize].moves_others, moves_others);
        if moves_others {
            self.0.insert(slot, settings);
        } else if had_settings {
            self.0.remove(&slot);
        }
    }
}
