//! What [`World::end_frame`](crate::World::end_frame) reports.

use crate::combat::{BoxContact, Clash, Strike};
use crate::handle::Handle;
use crate::math::Vec2;
use crate::shape::Cell;
use crate::store::Layer;

/// What an event needs: a list that grows by doubling, the sort, and an object in a binding.
pub(super) const EVENT_BYTES: usize = 640;

/// Among the events of one pair at one fraction, clashes and then strikes come last.
const FIRST_CLASH_RANK: u32 = 2 << 30;
const FIRST_STRIKE_RANK: u32 = 3 << 30;

/// What happened between the two bodies of an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// They began to overlap. Exactly one exit follows.
    Enter,
    /// They parted, or one was removed, disabled or put on another layer.
    Exit,
    /// One blocked the other's move. Only a watch with [`hits`](crate::Watch::hits) reports it.
    Hit,
    /// A hitbox of `a` met a hurtbox of `b`. [`Event::strike`] has the boxes.
    Strike,
    /// A hitbox of each met the other's. [`Event::clash`] has the boxes.
    Clash,
}

/// Something that happened between two bodies during a frame. Either may be dead by now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The body on the watch's first layer. Within one layer it is the lower handle, or in a hit
    /// the body that moved. In a strike it is the attacker.
    pub a: Handle,
    /// The body on the watch's second layer.
    pub b: Handle,
    /// The layers that `a` and `b` were on.
    pub layers: (Layer, Layer),
    /// When in the frame it happened, from 0 to 1.
    pub fraction: f64,
    /// The priority of the watch, or of the hitbox.
    pub priority: i32,
    /// In a hit, a strike or a clash, the unit vector from `b` toward `a`.
    pub normal: Option<Vec2>,
    /// In a hit, a strike or a clash, where they touched.
    pub point: Option<Vec2>,
    /// In a hit on a tile map, the cell.
    pub cell: Option<Cell>,
    /// Orders the events of one pair at one fraction.
    pub(super) rank: u32,
    pub(super) box_contact: Option<Box<BoxContact>>,
}

impl Event {
    /// An event at the end of the frame.
    #[inline]
    pub(super) fn new(
        kind: EventKind,
        (a, b): (Handle, Handle),
        layers: (Layer, Layer),
        priority: i32,
    ) -> Self {
        // Of two watches, that which a pair leaves speaks before that which it joins.
        let rank = u32::from(kind != EventKind::Exit);
        let (normal, point, cell) = (None, None, None);
        Self {
            kind,
            a,
            b,
            layers,
            fraction: 1.0,
            priority,
            normal,
            point,
            cell,
            rank,
            box_contact: None,
        }
    }

    /// The boxes and the rest of a strike, if this is one.
    pub fn strike(&self) -> Option<&Strike> {
        if let BoxContact::Strike(strike) = self.box_contact.as_deref()? {
            Some(strike)
        } else {
            None
        }
    }

    /// The boxes and the rest of a clash, if this is one.
    pub fn clash(&self) -> Option<&Clash> {
        if let BoxContact::Clash(clash) = self.box_contact.as_deref()? { Some(clash) } else { None }
    }

    /// The event of the frame's strike or clash number `index`.
    pub(super) fn of_boxes(contact: BoxContact, layers: (Layer, Layer), index: u32) -> Self {
        let (kind, bodies, point, normal, first_rank) = match contact {
            BoxContact::Strike(Strike { attacker, victim, point, normal, .. }) => {
                (EventKind::Strike, (attacker, victim), point, normal, FIRST_STRIKE_RANK)
            }
            BoxContact::Clash(Clash { a, b, point, normal, .. }) => {
                (EventKind::Clash, (a, b), point, normal, FIRST_CLASH_RANK)
            }
        };
        let event = Self::new(kind, bodies, layers, contact.priorities().0);
        Self {
            fraction: contact.fraction(),
            point: Some(point),
            normal: Some(normal),
            rank: first_rank.saturating_add(index),
            box_contact: Some(Box::new(contact)),
            ..event
        }
    }
}
