//! Where a small turn of some solids takes an actor that keeps its place on them, but stays upright.

use super::member::{ChainMember, Obstacle};
use super::result::Crush;
use super::velocity::MAX_SPEED_RATIO;
use crate::math::{EPSILON, Pose, Rotation, Trajectory, Vec2};
use crate::movement::{TurnController, along};
use crate::narrow::{CastOptions, Hit, first_hit};
use crate::scene::Scene;
use crate::shape::Convex;
use crate::store::OneBody;

/// The point of an actor that follows the solids.
pub(super) struct Foothold {
    pub actor: u32,
    /// What it rides, which may be none of the solids.
    pub carrier: Option<u32>,
    /// Where a rider touches its solid, or the centre of the curve that does. For any other actor it
    /// is the middle. A curve that followed the point that it touches would creep as a plank rocks.
    point: Vec2,
    /// The surface under a rider.
    normal: Option<Vec2>,
}

impl Foothold {
    /// Call before the solids move.
    pub fn find(scene: &Scene, actor: u32, solids: &[u32]) -> Self {
        let Scene { store, rides, .. } = scene;
        let Some(touch) = touch_on_solid(scene, actor, solids) else {
            let (carrier, point) =
                (rides.ridden_by(store, actor), store.state(actor).bounds().center());
            return Self { actor, carrier, point, normal: None };
        };
        let radius = match store.placed(actor).as_convex() {
            Some(
                Convex::Circle { radius, .. }
                | Convex::Capsule { radius, .. }
                | Convex::Hull { radius, .. },
            ) => radius,
            _ => 0.0,
        };
        let point = touch.point + touch.normal * radius;
        Self { actor, carrier: Some(touch.body), point, normal: Some(touch.normal) }
    }

    /// Call after the solids have made `step`. Gives the shift that leaves the actor on the same side
    /// of every surface of theirs, and flush if it rides them, and its crush if they leave it no room to
    /// stay upright. One that `is_inside` them only follows its foothold.
    pub fn shift(
        &self,
        scene: &Scene,
        solids: &[u32],
        step: &Trajectory,
        is_inside: bool,
    ) -> (Vec2, Option<Crush>) {
        let (store, turned) = (&scene.store, step.rotation_at(1.0));
        let (placed, arm) = (store.placed(self.actor), self.point - step.pivot);
        let (from, followed) =
            (placed.pose.position, step.motion.shift + (turned.apply(arm) - arm));
        if is_inside || matches!(placed.as_convex(), Some(Convex::Circle { .. })) {
            return (followed, None);
        }
        let size = store.state(self.actor).local.size();
        let slack = step.motion.turn.abs() * (size.x + size.y) + 4.0 * EPSILON;
        let normal = self.normal.map(|normal| turned.apply(normal));
        let (mut position, mut crush, mut lift) = (from + followed, None, slack);
        // One convex solid has no other surface that a rider could come down on.
        if normal.is_none() || solids.len() > 1 || store.placed(solids[0]).as_convex().is_none() {
            (position, crush) = self.turn_upright(scene, solids, step.motion.turn, followed);
            lift = 0.0;
        }
        if let Some((normal, carrier)) = normal.zip(self.carrier) {
            let (mover, way) =
                (store.mover(self.actor).0, (position + normal * lift, normal * -(lift + slack)));
            let flush = match solids {
                [_] => first_hit(&mover, way, &OneBody(store, carrier), CastOptions::MOVE),
                _ => first_hit(&mover, way, &self.among(scene, solids), CastOptions::MOVE),
            };
            position = flush.map_or(position, |flush| flush.position);
        }
        (position - from, crush)
    }

    /// Call after `member` has made its way through `step`. A rider that something kept from its
    /// foothold may be left off a tilted surface. Gives the shift that snaps it back on.
    pub fn snap(
        &self,
        scene: &Scene,
        solids: &[u32],
        step: &Trajectory,
        member: &ChainMember,
    ) -> Option<Vec2> {
        let normal = self.normal.filter(|_| member.carrier == self.carrier)?;
        let obstacle = member.contacts.iter().rfind(|it| it.obstacle != Obstacle::Root)?;
        if member.is_stopped || member.start_depth.is_some() {
            return None;
        }
        let down = along(-step.rotation_at(1.0).apply(normal), obstacle.normal).normalized()?;
        let reach = MAX_SPEED_RATIO * (member.root_velocity.length() + member.velocity.length());
        let (mover, from) = scene.store.mover(self.actor);
        let way = (from, down * reach);
        let flush = first_hit(&mover, way, &self.among(scene, solids), CastOptions::MOVE)?;
        Some(flush.position - from).filter(|shift| shift.length() > EPSILON)
    }

    /// Places the actor as if it had turned with the solids, and turns it back by a swept slide.
    fn turn_upright(
        &self,
        scene: &Scene,
        solids: &[u32],
        turn: f64,
        followed: Vec2,
    ) -> (Vec2, Option<Crush>) {
        let (store, upright) = (&scene.store, scene.store.placed(self.actor));
        let (pivot, angle) =
            (upright.pose.to_local(self.point), store.collider(self.actor).angle + turn);
        let rotation = Rotation::new(angle);
        let tilted = Pose { position: self.point + followed - rotation.apply(pivot), rotation };
        let blockers = self.among(scene, solids);
        let mut back = TurnController::new(
            (upright.with_pose(tilted), angle),
            &blockers,
            -turn,
            (false, false),
        );
        back.pivot = pivot;
        back.slide();
        let (made, size) = (&back.outcome, store.state(self.actor).local.size());
        let depth = made.remainder().abs() * size.length() * 0.5;
        let crush = made.hits().last().filter(|_| depth > EPSILON);
        let crush =
            crush.map(|hit| Crush { actor: store.handle(self.actor), against: hit.body, depth });
        (back.hub() - upright.pose.rotation.apply(pivot), crush)
    }

    fn among<'s>(
        &self,
        scene: &'s Scene,
        solids: &'s [u32],
    ) -> impl crate::movement::Blockers<'s> + 's {
        scene.blockers_of(self.actor, move |other| solids.binary_search(&other).is_err())
    }
}

/// Where an actor touches the one of `solids` that it rides: under it, or else at a side or above.
fn touch_on_solid(scene: &Scene, actor: u32, solids: &[u32]) -> Option<Hit<u32>> {
    let Scene { store, rides, .. } = scene;
    let ride = rides.get(store, actor).filter(|ride| solids.binary_search(&ride.slot).is_ok())?;
    if store.handle(ride.slot).generation != ride.generation || !store.state(ride.slot).is_enabled {
        return None;
    }
    let (up, (mover, from)) = (rides.slope_of(store, actor)?.up, store.mover(actor));
    [-up, up.perp(), -up.perp(), up].into_iter().find_map(|toward| {
        let way = (from, toward * (4.0 * EPSILON));
        Some(first_hit(&mover, way, &OneBody(store, ride.slot), CastOptions::MOVE)?.hit)
    })
}
