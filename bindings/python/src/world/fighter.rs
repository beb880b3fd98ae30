//! A body's part in combat.

use pyo3::prelude::*;

use crate::combat::{BoxSet, Hitbox, Hurtbox};
use crate::error::Result;
use crate::read::{self, Any, named};
use crate::shape::ShapeOut;
use crate::state::Body;

#[pymethods]
impl Body {
    /// Gives it a `Hitbox`, in place of its own one of that name. A bare shape will do.
    #[pyo3(name = "set_hitbox")]
    fn put_hitbox(&self, hitbox: &Any) -> Result {
        let hitbox = Hitbox::read(hitbox, "hitbox")?;
        self.call(|core, handle| core.set_hitbox(handle, hitbox))
    }

    /// Gives it a `Hurtbox`, in place of its own one of that name. A bare shape will do.
    #[pyo3(name = "set_hurtbox")]
    fn put_hurtbox(&self, hurtbox: &Any) -> Result {
        let hurtbox = Hurtbox::read(hurtbox, "hurtbox")?;
        self.call(|core, handle| core.set_hurtbox(handle, hurtbox))
    }

    /// Takes away its own hitbox of this name, and returns whether there was one.
    #[pyo3(signature = (name = None), text_signature = "($self, name='hit')")]
    fn remove_hitbox(&self, name: Option<&Any>) -> Result<bool> {
        let name = read::optional_text(name, "name")?;
        self.call(|core, handle| core.remove_hitbox(handle, name.as_deref().unwrap_or("hit")))
    }

    /// Takes away its own hurtbox of this name, and returns whether there was one.
    #[pyo3(signature = (name = None), text_signature = "($self, name='hurt')")]
    fn remove_hurtbox(&self, name: Option<&Any>) -> Result<bool> {
        let name = read::optional_text(name, "name")?;
        self.call(|core, handle| core.remove_hurtbox(handle, name.as_deref().unwrap_or("hurt")))
    }

    /// Begins a new attack with a hitbox that goes away after `ticks` calls of `end_frame`.
    #[pyo3(signature = (hitbox, ticks = 1))]
    fn attack(&self, hitbox: &Any, #[pyo3(from_py_with = named::ticks)] ticks: u32) -> Result {
        let hitbox = Hitbox::read(hitbox, "hitbox")?;
        self.call(|core, handle| core.attack(handle, hitbox, ticks))
    }

    /// Lets its hitboxes strike again all that they have struck.
    fn new_attack(&self) -> Result {
        self.call(|core, handle| core.new_attack(handle))
    }

    /// Starts a state of its box set, unless it is in that state.
    fn play(&self, state: &Any) -> Result {
        let state = read::text(state, "state")?;
        self.call(|core, handle| core.play(handle, &state))
    }

    /// Starts a state from its first frame, as a new attack, even if it is in that state.
    fn replay(&self, state: &Any) -> Result {
        let state = read::text(state, "state")?;
        self.call(|core, handle| core.replay(handle, &state))
    }

    /// Its live hitboxes, each with its shape as it lies in the world.
    #[getter]
    fn hitboxes(&self) -> Result<Vec<(Hitbox, ShapeOut)>> {
        self.call(|core, handle| {
            let boxes = core.body(handle)?.fighter().hitboxes();
            boxes
                .map(|(it, placed)| Ok((Hitbox(it.clone()), ShapeOut(placed.to_shape()?))))
                .collect()
        })
    }

    /// Its live hurtboxes, each with its shape as it lies in the world.
    #[getter]
    fn hurtboxes(&self) -> Result<Vec<(Hurtbox, ShapeOut)>> {
        self.call(|core, handle| {
            let boxes = core.body(handle)?.fighter().hurtboxes();
            boxes
                .map(|(it, placed)| Ok((Hurtbox(it.clone()), ShapeOut(placed.to_shape()?))))
                .collect()
        })
    }

    /// Its animated boxes, or `None`. Setting a `BoxSet` starts its first state.
    #[getter]
    fn box_set(&self) -> Result<Option<BoxSet>> {
        self.inspect(|body| body.fighter().box_set().cloned().map(BoxSet))
    }

    #[setter]
    fn set_box_set(&self, box_set: Option<&Any>) -> Result {
        let set = box_set.map(|set| read::instance::<BoxSet>(set, "box_set")).transpose()?;
        self.call(|core, handle| core.set_box_set(handle, set.map(|set| &set.get().0)))
    }

    /// The state of its box set that it is in, or `None`.
    #[getter]
    fn state(&self) -> Result<Option<String>> {
        self.inspect(|body| body.fighter().state().map(String::from))
    }

    /// The frame that it is on, from 0. Setting it pauses there, for a game that drives animations.
    #[getter]
    fn frame(&self) -> Result<usize> {
        self.inspect(|body| body.fighter().frame())
    }

    #[setter]
    fn set_frame(&self, frame: &Any) -> Result {
        let frame = read::integer(frame, "frame")?;
        self.call(|core, handle| core.set_frame(handle, frame))
    }

    /// Whether its state does not loop, and the last frame has had all its ticks.
    #[getter]
    fn finished(&self) -> Result<bool> {
        self.inspect(|body| body.fighter().finished())
    }

    /// Whether ticks leave its animation where it is.
    #[getter]
    fn paused(&self) -> Result<bool> {
        self.inspect(|body| body.fighter().paused())
    }

    #[setter]
    fn set_paused(&self, paused: &Any) -> Result {
        let paused = paused.is_truthy()?;
        self.call(|core, handle| core.set_paused(handle, paused))
    }

    /// Whether its boxes are mirrored left for right, as for a character that has turned round.
    #[getter]
    fn mirrored(&self) -> Result<bool> {
        self.inspect(|body| body.fighter().mirrored())
    }

    #[setter]
    fn set_mirrored(&self, mirrored: &Any) -> Result {
        let mirrored = mirrored.is_truthy()?;
        self.call(|core, handle| core.set_mirrored(handle, mirrored))
    }

    /// The x about which its boxes are mirrored; `None` for the middle of its shape.
    #[getter]
    fn mirror_axis(&self) -> Result<Option<f64>> {
        self.inspect(|body| body.fighter().mirror_axis())
    }

    #[setter]
    fn set_mirror_axis(&self, mirror_axis: Option<&Any>) -> Result {
        let x = mirror_axis.map(|x| read::number(x, "mirror_axis")).transpose()?;
        self.call(|core, handle| core.set_mirror_axis(handle, x))
    }

    /// Its team, or `None`. Bodies of one team neither strike nor clash with each other.
    #[getter]
    fn team(&self) -> Result<Option<String>> {
        self.inspect(|body| body.fighter().team().map(String::from))
    }

    #[setter]
    fn set_team(&self, team: Option<&Any>) -> Result {
        let team = read::optional_text(team, "team")?;
        self.call(|core, handle| core.set_team(handle, team.as_deref()))
    }

    /// For how many more ticks nothing strikes it.
    #[getter]
    fn invulnerable(&self) -> Result<u32> {
        self.inspect(|body| body.fighter().invulnerable())
    }

    #[setter]
    fn set_invulnerable(&self, invulnerable: &Any) -> Result {
        let ticks = read::integer(invulnerable, "invulnerable")?;
        self.call(|core, handle| core.set_invulnerable(handle, ticks))
    }

    /// For how many ticks each strike makes it invulnerable.
    #[getter]
    fn grace(&self) -> Result<u32> {
        self.inspect(|body| body.fighter().grace())
    }

    #[setter]
    fn set_grace(&self, grace: &Any) -> Result {
        let ticks = read::integer(grace, "grace")?;
        self.call(|core, handle| core.set_grace(handle, ticks))
    }
}
