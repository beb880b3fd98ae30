//! A body's part in combat.

use std::rc::Rc;

use carom::{BoxSet, FighterRef, Hitbox, Hurtbox, Placed, Result, World};

use super::handles::Member;
use crate::kept::Keep;
use crate::wire::{Give, Output, written};

export!(fighter_set_hitbox, fighter_set_hurtbox, fighter_remove_hitbox, fighter_remove_hurtbox);
export!(fighter_attack, fighter_new_attack, fighter_hitboxes, fighter_hurtboxes);
export!(fighter_box_set, fighter_set_box_set, fighter_play, fighter_state);
export!(fighter_number, fighter_set_number, fighter_team, fighter_set_team);
export!(fighter_mirror_axis, fighter_set_mirror_axis);

// As in `src/world/fighter.ts`.
const FRAME: u32 = 0;
const PAUSED: u32 = 1;
const MIRRORED: u32 = 2;
const INVULNERABLE: u32 = 3;
const GRACE: u32 = 4;

fn tell(body: Member, write: impl FnOnce(FighterRef<'_>, &mut Output)) -> impl Give {
    written(move |output| {
        let outcome = body.read(|body| write(body.fighter(), output));
        output.give(outcome);
    })
}

fn give_live<'w>(boxes: impl Iterator<Item = (impl Give, Placed<'w>)>, output: &mut Output) {
    let shapes = boxes.map(|(live, placed)| Ok((live, placed.to_shape()?)));
    output.give(shapes.collect::<Result<Vec<_>>>());
}

fn fighter_hitboxes(body: Member) -> impl Give {
    tell(body, |fighter, output| give_live(fighter.hitboxes(), output))
}

fn fighter_hurtboxes(body: Member) -> impl Give {
    tell(body, |fighter, output| give_live(fighter.hurtboxes(), output))
}

fn fighter_box_set(body: Member) -> impl Give {
    tell(body, |fighter, output| output.give(fighter.box_set().cloned().map(Keep)))
}

fn fighter_state(body: Member) -> impl Give {
    tell(body, |fighter, output| output.give(fighter.state()))
}

fn fighter_team(body: Member) -> impl Give {
    tell(body, |fighter, output| output.give(fighter.team()))
}

fn fighter_mirror_axis(body: Member) -> impl Give {
    tell(body, |fighter, output| output.give(fighter.mirror_axis()))
}

fn fighter_number(body: Member, which: u32) -> impl Give {
    tell(body, move |fighter, output| match which {
        FRAME => output.give(fighter.frame()),
        PAUSED => output.give(fighter.paused()),
        MIRRORED => output.give(fighter.mirrored()),
        INVULNERABLE => output.give(fighter.invulnerable()),
        GRACE => output.give(fighter.grace()),
        _ => output.give(fighter.finished()),
    })
}

fn fighter_set_number(body: Member, which: u32, number: u32) -> Result<()> {
    body.edit(|world, body| match which {
        FRAME => world.set_frame(body, number as usize),
        PAUSED => world.set_paused(body, number != 0),
        MIRRORED => world.set_mirrored(body, number != 0),
        INVULNERABLE => world.set_invulnerable(body, number),
        _ => world.set_grace(body, number),
    })
}

fn fighter_set_hitbox(body: Member, hitbox: Hitbox) -> Result<()> {
    body.edit(|world, body| world.set_hitbox(body, hitbox))
}

fn fighter_set_hurtbox(body: Member, hurtbox: Hurtbox) -> Result<()> {
    body.edit(|world, body| world.set_hurtbox(body, hurtbox))
}

fn fighter_remove_hitbox(body: Member, name: &str) -> Result<bool> {
    body.edit(|world, body| world.remove_hitbox(body, name))
}

fn fighter_remove_hurtbox(body: Member, name: &str) -> Result<bool> {
    body.edit(|world, body| world.remove_hurtbox(body, name))
}

fn fighter_attack(body: Member, hitbox: Hitbox, ticks: u32) -> Result<()> {
    body.edit(|world, body| world.attack(body, hitbox, ticks))
}

fn fighter_new_attack(body: Member) -> Result<()> {
    body.edit(World::new_attack)
}

fn fighter_set_box_set(body: Member, set: Option<Rc<BoxSet>>) -> Result<()> {
    body.edit(|world, body| world.set_box_set(body, set.as_deref()))
}

fn fighter_play(body: Member, state: &str, again: bool) -> Result<()> {
    body.edit(|world, body| if again { world.replay(body, state) } else { world.play(body, state) })
}

fn fighter_set_team(body: Member, team: Option<&str>) -> Result<()> {
    body.edit(|world, body| world.set_team(body, team))
}

fn fighter_set_mirror_axis(body: Member, x: Option<f64>) -> Result<()> {
    body.edit(|world, body| world.set_mirror_axis(body, x))
}
