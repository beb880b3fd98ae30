//! Contact persistence: which of a member's contacts still hold after time has passed.

use super::chain::Chain;
use super::member::{ChainContact, ContactRole};
use crate::math::EPSILON;
use crate::narrow::{CastOptions, first_hit};
use crate::store::OneBody;

impl Chain<'_> {
    /// Keeps the contacts that have not slipped, or have only slid along a flat face. A sweep finds
    /// the new normal of any other that still holds.
    pub fn refresh_contacts(&mut self, index: usize) {
        let has_waited =
            std::mem::replace(&mut self.members[index].refreshed_at, self.now) != self.now;
        let mut contacts = std::mem::take(&mut self.members[index].contacts);
        contacts.retain(|contact| {
            if has_waited && matches!(contact.role, ContactRole::Jammed | ContactRole::JammedBack) {
                // The other may have room by now.
                contact.role = ContactRole::Blocked;
            }
            let offset = self.offset(index, contact.obstacle);
            let Some(then) = contact.offset.filter(|&then| (offset - then).longer_side() > EPSILON)
            else {
                return true;
            };
            contact.offset = Some(offset);
            (offset - then).dot(contact.normal).abs() <= EPSILON
                && self.still_touches(index, contact)
        });
        self.members[index].contacts = contacts;
    }

    fn still_touches(&self, index: usize, contact: &ChainContact) -> bool {
        let store = &self.scene.store;
        let (mover, start) = store.mover(self.members[index].slot);
        let way = (start + self.offset(index, contact.obstacle), contact.normal * -EPSILON);
        first_hit(&mover, way, &OneBody(store, contact.body), CastOptions::MOVE)
            .is_some_and(|found| (found.hit.normal - contact.normal).longer_side() <= 1e-9)
    }
}
