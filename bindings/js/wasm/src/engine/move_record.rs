//! A move as one row of numbers, from which `src/world/move.ts` makes objects only on demand.
//!
//! The result is the move's flags, its record, the body and the tile of each contact, and if it was
//! carried or pushed anything, that. The record is the position, the remainder, each
//! contact, and the options that `adjust` needs, whose number tells the kind of move.

use carom::{Bounce, Handle, Hit, Move, Result, Slide, Vec2, Walk};

use super::handles::WorldArg;
use crate::wire::{self, Decode, Encode, Input, Output};

export!(move_adjust);

/// The numbers before the first contact, and in each.
const HEAD_WORDS: usize = 4;
const CONTACT_WORDS: usize = 7;
/// Two of the bits of a contact's roles, which share a number with its column.
const IS_HIT: i64 = 2;
const IS_FLOOR: i64 = 4;
const COLUMN_UNIT: f64 = 64.0;

/// A move, its world, and the options that `adjust` needs.
pub struct Recorded<const N: usize>(pub Move, pub WorldArg, pub [f64; N]);

/// A walk with a direction of up and a slope limit. NaN stands for the default of either.
pub fn walk_with([up_x, up_y, slope]: [f64; 3]) -> Walk {
    let walk = if up_x.is_nan() { Walk::new() } else { Walk::new().up((up_x, up_y)) };
    if slope.is_nan() { walk } else { walk.max_slope_degrees(slope) }
}

pub fn bounce_with(restitution: f64, rest_speed: f64) -> Bounce {
    Bounce::new().restitution(restitution).rest_speed(rest_speed)
}

/// One number with a bit for each flag, the first lowest.
fn bits<const N: usize>(flags: [bool; N]) -> f64 {
    flags.iter().rev().fold(0_u32, |bits, &flag| bits << 1 | u32::from(flag)).into()
}

impl<const N: usize> Encode for Recorded<N> {
    fn encode(self, output: &mut Output) {
        write_move(&self.0, &self.1, &self.2, output);
    }
}

fn write_move(moved: &Move, world: &WorldArg, options: &[f64], output: &mut Output) {
    let (hits, floor, wall, ceiling) = (moved.hits(), moved.floor(), moved.wall(), moved.ceiling());
    // A body may end on a floor that it never hit.
    let lone_floor = floor.filter(|floor| !hits.contains(floor));
    let contacts = || hits.iter().chain(lone_floor);
    let has_extras = moved.carried() != Vec2::ZERO || !moved.pushed().is_empty();
    let (inside, stuck) = (moved.started_inside(), moved.stuck());
    let flags = [inside, stuck, floor.is_some(), wall.is_some(), ceiling.is_some(), has_extras];
    output.number(bits(flags));
    output.block(|output| {
        let (position, remainder) = (moved.position(), moved.remainder());
        output.numbers(&[position.x, position.y, remainder.x, remainder.y]);
        for (index, hit) in contacts().enumerate() {
            let is = |role: Option<&Hit<Handle>>| role == Some(hit);
            let is_hit = index < hits.len();
            let Hit { fraction, normal, point, started_inside, cell, .. } = *hit;
            let roles = [started_inside, is_hit, is(floor), is(wall), is(ceiling), cell.is_some()];
            let (column, row) = cell.unwrap_or_default();
            let first = bits(roles) + COLUMN_UNIT * f64::from(column);
            let contact: [f64; CONTACT_WORDS] =
                [first, row.into(), fraction, normal.x, normal.y, point.x, point.y];
            output.numbers(&contact);
        }
        // One NaN stands for a walk's three defaults.
        let count = if options.iter().all(|it| it.is_nan()) { 1 } else { options.len() };
        options.iter().take(count).for_each(|&number| output.number(number));
    });
    contacts().for_each(|hit| output.write((hit.body, world.name_tile(hit.tile(&world.borrow())))));
    if has_extras {
        output.write(moved.carried());
        output.list(moved.pushed().iter().copied());
    }
}

/// A record that JavaScript hands back.
struct Record<'a>(&'a [f64]);

impl<'a> Decode<'a> for Record<'a> {
    fn decode(input: &mut Input<'a>) -> wire::Result<Self> {
        let length = input.number() as usize;
        Ok(Self(input.words(length)))
    }
}

fn move_adjust(velocity: Vec2, Record(record): Record<'_>) -> Result<Vec2> {
    let velocity = velocity.checked("velocity")?;
    let (contacts, options) = record[HEAD_WORDS..].as_chunks::<CONTACT_WORDS>();
    let (mut normals, mut on_floor) = (Vec::with_capacity(contacts.len()), false);
    for &[roles, _, _, x, y, ..] in contacts {
        on_floor |= roles as i64 & IS_FLOOR != 0;
        if roles as i64 & IS_HIT != 0 {
            normals.push(Vec2::new(x, y));
        }
    }
    Ok(match *options {
        [_] => Walk::new().adjust(velocity, &normals, on_floor),
        [up_x, up_y, slope] => walk_with([up_x, up_y, slope]).adjust(velocity, &normals, on_floor),
        [restitution, rest_speed, x, y] => {
            bounce_with(restitution, rest_speed).adjust(velocity, &normals, Vec2::new(x, y))
        }
        _ => Slide::new().adjust(velocity, &normals),
    })
}
