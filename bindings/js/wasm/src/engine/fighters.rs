//! A body's part in combat.

use carom::{BoxSet, FighterRef, Hitbox, Hurtbox, Placed, Result, World};

use super::handles::BodyArg;
use crate::retained::{Retain, Retained};
use crate::wire::{Encode, Output, encode_with};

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

fn read_fighter(body: BodyArg, write: impl FnOnce(FighterRef<'_>, &mut Output)) -> impl Encode {
    encode_with(move |output| {
        let outcome = body.read(|body| write(body.fighter(), output));
        output.write(outcome);
    })
}

fn write_live<'w>(boxes: impl Iterator<Item = (impl Encode, Placed<'w>)>, output: &mut Output) {
    let shapes = boxes.map(|(live, placed)| Ok((live, placed.to_shape()?)));
    output.write(shapes.collect::<Result<Vec<_>>>());
}

fn fighter_hitboxes(body: BodyArg) -> impl Encode {
    read_fighter(body, |fighter, output| write_live(fighter.hitboxes(), output))
}

fn fighter_hurtboxes(body: BodyArg) -> impl Encode {
    read_fighter(body, |fighter, output| write_live(fighter.hurtboxes(), output))
}

fn fighter_box_set(body: BodyArg) -> impl Encode {
    read_fighter(body, |fighter, output| output.write(fighter.box_set().cloned().map(Retain)))
}

fn fighter_state(body: BodyArg) -> impl Encode {
    read_fighter(body, |fighter, output| output.write(fighter.state()))
}

fn fighter_team(body: BodyArg) -> impl Encode {
    read_fighter(body, |fighter, output| output.write(fighter.team()))
}

fn fighter_mirror_axis(body: BodyArg) -> impl Encode {
    read_fighter(body, |fighter, output| output.write(fighter.mirror_axis()))
}

fn fighter_number(body: BodyArg, which: u32) -> impl Encode {
    read_fighter(body, move |fighter, output| match which {
        FRAME => output.write(fighter.frame()),
        PAUSED => output.write(fighter.paused()),
        MIRRORED => output.write(fighter.mirrored()),
        INVULNERABLE => output.write(fighter.invulnerable()),
        GRACE => output.write(fighter.grace()),
        _ => output.write(fighter.finished()),
    })
}

fn fighter_set_number(body: BodyArg, which: u32, number: u32) -> Result<()> {
    body.edit(|world, body| match which {
        FRAME => world.set_frame(body, number as usize),
        PAUSED => world.set_paused(body, number != 0),
        MIRRORED => world.set_mirrored(body, number != 0),
        INVULNERABLE => world.set_invulnerable(body, number),
        _ => world.set_grace(body, number),
    })
}

fn fighter_set_hitbox(body: BodyArg, hitbox: Hitbox) -> Result<()> {
    body.edit(|world, body| world.set_hitbox(body, hitbox))
}

fn fighter_set_hurtbox(body: BodyArg, hurtbox: Hurtbox) -> Result<()> {
    body.edit(|world, body| world.set_hurtbox(body, hurtbox))
}

fn fighter_remove_hitbox(body: BodyArg, name: &str) -> Result<bool> {
    body.edit(|world, body| world.remove_hitbox(body, name))
}

fn fighter_remove_hurtbox(body: BodyArg, name: &str) -> Result<bool> {
    body.edit(|world, body| world.remove_hurtbox(body, name))
}

fn fighter_attack(body: BodyArg, hitbox: Hitbox, ticks: u32) -> Result<()> {
    body.edit(|world, body| world.attack(body, hitbox, ticks))
}

fn fighter_new_attack(body: BodyArg) -> Result<()> {
    body.edit(World::new_attack)
}

fn fighter_set_box_set(body: BodyArg, set: Option<Retained<BoxSet>>) -> Result<()> {
    body.edit(|world, body| world.set_box_set(body, set.as_deref()))
}

fn fighter_play(body: BodyArg, state: &str, again: bool) -> Result<()> {
    body.edit(|world, body| if again { world.replay(body, state) } else { world.play(body, state) })
}

fn fighter_set_team(body: BodyArg, team: Option<&str>) -> Result<()> {
    body.edit(|world, body| world.set_team(body, team))
}

fn fighter_set_mirror_axis(body: BodyArg, x: Option<f64>) -> Result<()> {
    body.edit(|world, body| world.set_mirror_axis(body, x))
}
