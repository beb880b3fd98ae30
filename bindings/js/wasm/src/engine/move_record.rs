//! A move as one row of numbers, from which `src/world/move.ts` makes its objects.
//!
//! The result is the move's flags, its record, the body and the tile of each contact, and if it was
//! carried or pushed anything, that. The record is the position, the remainder, each
//! contact, and the options that `adjust` needs, whose number tells the kind of move.

use carom::{Bounce, Handle, Hit, Move, Result, Slide, Vec2, Walk, World};
use smallvec::SmallVec;

use super::handles::{BodyArg, WorldArg};
use crate::wire::{self, Decode, Encode, Input, Output, encode_with};

export!(move_adjust);

/// The numbers before the first contact, and in each.
const HEAD_WORDS: usize = 4;
const CONTACT_WORDS: usize = 7;
// The bits of a move's flags, and of a contact's roles, which share a number with its column.
const STARTED_INSIDE: u32 = 1;
const STUCK: u32 = 2;
const IS_HIT: u32 = 2;
const FLOOR: u32 = 4;
const WALL: u32 = 8;
const CEILING: u32 = 16;
const HAS_EXTRAS: u32 = 32;
const HAS_CELL: u32 = 32;
const COLUMN_UNIT: f64 = 64.0;

/// A walk with a direction of up and a slope limit. NaN stands for the default of either.
pub fn walk_with([up_x, up_y, slope]: [f64; 3]) -> Walk {
    let walk = if up_x.is_nan() { Walk::new() } else { Walk::new().up((up_x, up_y)) };
    if slope.is_nan() { walk } else { walk.max_slope_degrees(slope) }
}

pub fn bounce_with(restitution: f64, rest_speed: f64) -> Bounce {
    Bounce::new().restitution(restitution).rest_speed(rest_speed)
}

#[inline(always)]
fn bit(is_set: bool, bit: u32) -> u32 {
    if is_set { bit } else { 0 }
}

/// Makes a move, and writes it with the options that `adjust` needs. The move is large, so it is
/// written from where it was made.
pub fn recorded<const N: usize>(
    body: BodyArg,
    options: [f64; N],
    make: impl FnOnce(&mut World, Handle) -> Result<Move>,
) -> impl Encode {
    encode_with(move |output| {
        let moved = make(&mut body.world.borrow_mut(), body.handle);
        match moved {
            Ok(ref moved) => write_move(moved, &body.world, &options, output),
            Err(error) => output.write(Err::<(), _>(error)),
        }
    })
}

fn write_move(moved: &Move, world: &WorldArg, options: &[f64], output: &mut Output) {
    let (hits, floor, wall, ceiling) = (moved.hits(), moved.floor(), moved.wall(), moved.ceiling());
    let has_extras = moved.carried() != Vec2::ZERO || !moved.pushed().is_empty();
    let flags = bit(moved.started_inside(), STARTED_INSIDE)
        | bit(moved.stuck(), STUCK)
        | bit(floor.is_some(), FLOOR)
        | bit(wall.is_some(), WALL)
        | bit(ceiling.is_some(), CEILING)
        | bit(has_extras, HAS_EXTRAS);
    output.number(flags.into());
    // A body may end on a floor that it never hit.
    let mut lone_floor = floor;
    output.block(|output| {
        let (position, remainder) = (moved.position(), moved.remainder());
        output.numbers(&[position.x, position.y, remainder.x, remainder.y]);
        for hit in hits {
            let is = |role: Option<&Hit<Handle>>| role.is_some_and(|role| std::ptr::eq(role, hit));
            let is_floor = lone_floor.take_if(|floor| *floor == hit).is_some();
            let roles = bit(is_floor, FLOOR) | bit(is(wall), WALL) | bit(is(ceiling), CEILING);
            write_contact(hit, IS_HIT | roles, output);
        }
        if let Some(floor) = lone_floor {
            write_contact(floor, FLOOR, output);
        }
        match *options {
            // One NaN stands for a walk's three defaults.
            [up_x, _, slope] if up_x.is_nan() && slope.is_nan() => output.number(f64::NAN),
            _ => options.iter().for_each(|&number| output.number(number)),
        }
    });
    for hit in hits {
        write_body_and_tile(hit, world, output);
    }
    if let Some(floor) = lone_floor {
        write_body_and_tile(floor, world, output);
    }
    if has_extras {
        output.write(moved.carried());
        output.list(moved.pushed().iter().copied());
    }
}

fn write_contact(hit: &Hit<Handle>, roles: u32, output: &mut Output) {
    let Hit { fraction, normal, point, started_inside, cell, .. } = *hit;
    let roles = roles | bit(started_inside, STARTED_INSIDE) | bit(cell.is_some(), HAS_CELL);
    let (column, row) = cell.unwrap_or_default();
    let first = f64::from(roles) + COLUMN_UNIT * f64::from(column);
    let contact: [f64; CONTACT_WORDS] =
        [first, row.into(), fraction, normal.x, normal.y, point.x, point.y];
    output.numbers(&contact);
}

fn write_body_and_tile(hit: &Hit<Handle>, world: &WorldArg, output: &mut Output) {
    output.write(hit.body);
    output.write(world.name_tile(hit.tile(&world.borrow())));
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
    let (mut normals, mut on_floor) = (SmallVec::<[Vec2; 4]>::new(), false);
    for &[first, _, _, x, y, ..] in contacts {
        let roles = first as i64 as u32;
        on_floor |= roles & FLOOR != 0;
        if roles & IS_HIT != 0 {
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
