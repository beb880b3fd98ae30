//! The games, one a file.

mod billiards;
mod breakout;
mod bullet_hell;
mod caves;
mod coins;
mod dungeon;
mod fighter;
mod maze;
mod pinball;
mod platformer;
mod runner;
mod shapes;
mod stealth;

use crate::cabinet::{Listing, open};

pub const GAMES: &[Listing] = &[
    Listing {
        name: "shapes",
        about: "one sprite, tested as a rect, a circle, a polygon and pixels",
        keys: "Mouse: move the box. Touch all four.",
        open: open::<shapes::Shapes>,
    },
    Listing {
        name: "coins",
        about: "five coins, and a hitbox smaller than the sprite",
        keys: "Arrows: move. Collect every coin.",
        open: open::<coins::Coins>,
    },
    Listing {
        name: "dungeon",
        about: "walls, bouncing slimes, bullets, a sword, and a plate that opens a door",
        keys: "Arrows or WASD: move   Mouse: aim   Click or Space: shoot   X: sword. Reach the stairs.",
        open: open::<dungeon::Dungeon>,
    },
    Listing {
        name: "platformer",
        about: "a Tiled level with slopes, lifts, a ladder and crushers",
        keys: "Arrows: run, climb, crouch   Space: jump   Down+Space: drop through. Reach the flag.",
        open: open::<platformer::Platformer>,
    },
    Listing {
        name: "runner",
        about: "hurtboxes that follow the animation",
        keys: "Up or Space: jump over saws   Down: slide under spikes",
        open: open::<runner::Runner>,
    },
    Listing {
        name: "breakout",
        about: "a ball that never tunnels, and bricks with no seams",
        keys: "Left, Right: move   Space: serve   X: ten times the speed on the way up",
        open: open::<breakout::Breakout>,
    },
    Listing {
        name: "maze",
        about: "corridors exactly one body wide, with corner nudging",
        keys: "Arrows: move   X: hold to go without nudging. Reach the gold.",
        open: open::<maze::Maze>,
    },
    Listing {
        name: "bullet-hell",
        about: "20,000 bullets against a tiny hurtbox, with grazing",
        keys: "Arrows: begin, and move   X: slowly. Only the white dot can be hit. Fly through the gaps.",
        open: open::<bullet_hell::BulletHell>,
    },
    Listing {
        name: "billiards",
        about: "a full break, cushions and pockets",
        keys: "Mouse: aim   Hold and release click or Space: shoot. Pot every ball.",
        open: open::<billiards::Billiards>,
    },
    Listing {
        name: "pinball",
        about: "flippers and a spinner that turn, and never miss the ball",
        keys: "Left, Right: flippers   Space: serve. Light the four lamps.",
        open: open::<pinball::Pinball>,
    },
    Listing {
        name: "fighter",
        about: "hitboxes, invulnerability, trades, and a key that rewinds",
        keys: "Arrows: walk, jump, crouch   Space: high jab   X: low kick   Hold R: rewind",
        open: open::<fighter::Fighter>,
    },
    Listing {
        name: "caves",
        about: "pixel terrain that grenades bounce on and destroy",
        keys: "Arrows or WASD: walk, jump   Mouse: aim, near or far   Click: throw. Dig to the gem.",
        open: open::<caves::Caves>,
    },
    Listing {
        name: "stealth",
        about: "a torch with shadows, vision cones, and a horde that finds its way",
        keys: "Arrows: move. Take the gem to the green exit. A guard who sees you calls the horde.",
        open: open::<stealth::Stealth>,
    },
];

/// Plays `ticks` with the same keys, or until the game is over.
#[cfg(test)]
fn hold(
    game: &mut impl crate::game::Rules,
    keys: crate::input::Keys,
    ticks: u32,
) -> crate::game::Outcome {
    let (mut input, mut outcome) = (crate::input::Input::default(), crate::game::Outcome::Playing);
    for _ in 0..ticks {
        input = input.then(keys);
        outcome = game.tick(input, &mut Default::default()).unwrap();
        if outcome != crate::game::Outcome::Playing {
            break;
        }
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::GAMES;
    use crate::game::Outcome;
    use crate::input::Keys;

    #[test]
    fn no_game_is_won_by_doing_nothing() {
        for listing in GAMES {
            let mut cabinet = (listing.open)().unwrap();
            (0..3000).for_each(|_| cabinet.tick(Some(Keys::default())).unwrap());
            assert_ne!(cabinet.outcome(), Outcome::Won, "{}", listing.name);
        }
    }

    #[test]
    fn no_game_fails_under_random_keys() {
        let mut rng = fastrand::Rng::with_seed(1);
        for listing in GAMES.iter().cycle().take(GAMES.len() * 3) {
            let mut cabinet = (listing.open)().unwrap();
            for _ in 0..150 {
                let pointer = (rng.i32(-200..900), rng.i32(-200..600)).into();
                let (action, second, rewind) = (rng.bool(), rng.bool(), rng.u8(..8) == 0);
                let arrows = Keys::toward((rng.i32(-1..=1), rng.i32(-1..=1)).into(), 0.0);
                for _ in 0..rng.u8(1..20) {
                    let result =
                        cabinet.tick(Some(Keys { pointer, action, second, rewind, ..arrows }));
                    assert!(result.is_ok(), "{}: {result:?}", listing.name);
                }
            }
        }
    }
}
