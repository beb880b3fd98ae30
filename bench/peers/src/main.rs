//! Other collision libraries, each used in the fastest way found.
//!
//! They get every advantage: f32 input, no handles or validation around the bare trees, and output
//! in any order. They are a program of their own so that a change to carom does not link them
//! again. The runner writes a line and reads a line:
//!
//! - `enter ROW` sets up the row's contenders, and answers with `ROLE:NAME` for each, tabs between.
//! - `play N` has contender N play a round, and answers with the round.

mod box2d;
mod box2d_frames;
mod box2d_narrow;
mod broccoli;
mod grid;
mod lineup;
mod packed_index;
mod pair_list;
mod parry;
mod parry_narrow;
mod rapier;
mod static_index;
mod visibility;

use std::error::Error;

use scenes::{Contender, Role};

fn main() -> Result<(), Box<dyn Error>> {
    let mut contenders: Vec<Contender> = Vec::new();
    for line in std::io::stdin().lines() {
        match line?.split_once(' ') {
            Some(("enter", row)) => {
                contenders.clear();
                contenders = lineup::for_row(row).ok_or(format!("no peer plays `{row}`"))?;
                let labels = contenders.iter().map(|contender| match contender.role {
                    Role::Peer => format!("peer:{}", contender.name),
                    Role::Reference => format!("reference:{}", contender.name),
                });
                println!("{}", labels.collect::<Vec<_>>().join("\t"));
            }
            Some(("play", number)) => {
                let contender = contenders.get_mut(number.parse::<usize>()?);
                println!("{}", (contender.ok_or("no such contender")?.play)());
            }
            _ => return Err("expected `enter ROW` or `play N`".into()),
        }
    }
    Ok(())
}
