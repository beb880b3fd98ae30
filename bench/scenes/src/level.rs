//! Characters in a platformer level.

use crate::Rng;

#[derive(Clone, Copy)]
pub struct Character {
    pub center: [f64; 2],
    pub velocity: [f64; 2],
}

/// What a character controller made of one requested move.
pub struct Moved {
    pub by: [f64; 2],
    pub grounded: bool,
}

/// A walled platformer level and 1000 characters that ignore one another.
/// Lengths are tiles, and y points up.
pub struct Level {
    /// Indexed `[y][x]`.
    pub solid: Vec<[bool; Self::SIDE]>,
    pub characters: Vec<Character>,
}

impl Level {
    pub const SIDE: usize = 256;
    pub const FRAMES: usize = 120;
    pub const ROLLBACKS: usize = 32;
    pub const CHARACTER_HALF_SIZE: [f64; 2] = [0.375, 0.75];

    pub fn generate() -> Self {
        const SIDE: usize = Level::SIDE;
        let mut rng = Rng(9);
        let mut solid = vec![[false; SIDE]; SIDE];
        let mut fill = |x: usize, y: usize, width: usize, height: usize| {
            for row in solid.iter_mut().skip(y).take(height) {
                row[x..SIDE.min(x + width)].fill(true);
            }
        };
        for edge in [0, SIDE - 1] {
            fill(0, edge, SIDE, 1);
            fill(edge, 0, 1, SIDE);
        }
        for _platform in 0..1200 {
            fill(rng.below(SIDE), rng.below(SIDE), 3 + rng.below(10), 1);
        }
        for _wall in 0..600 {
            fill(rng.below(SIDE), rng.below(SIDE), 1, 2 + rng.below(4));
        }

        let mut characters = Vec::new();
        while characters.len() < 1000 {
            let (x, y) = (rng.below(SIDE), rng.below(SIDE - 2));
            if !solid[y][x] && !solid[y + 1][x] {
                characters.push(Character {
                    center: [x as f64 + 0.5, y as f64 + 1.0],
                    velocity: [rng.sign() * rng.between(1.0, 3.0) / 16.0, 0.0],
                });
            }
        }
        Self { solid, characters }
    }

    /// The solid tiles merged greedily into rectangles, as `(center, half size)`.
    pub fn rectangles(&self) -> Vec<([f64; 2], [f64; 2])> {
        let mut left = self.solid.clone();
        let mut rectangles = Vec::new();
        for y in 0..Self::SIDE {
            for x in 0..Self::SIDE {
                let width = left[y][x..].iter().take_while(|&&solid| solid).count();
                if width == 0 {
                    continue;
                }
                let height =
                    left[y..].iter().take_while(|row| !row[x..x + width].contains(&false)).count();
                for row in &mut left[y..y + height] {
                    row[x..x + width].fill(false);
                }
                let half = [width as f64 / 2.0, height as f64 / 2.0];
                rectangles.push(([x as f64 + half[0], y as f64 + half[1]], half));
            }
        }
        rectangles
    }

    /// Characters run, fall, turn at walls and jump once a second.
    /// The controller is given each one's number. Returns how many of their moves ended on the ground.
    pub fn play(&self, mut controller: impl FnMut(usize, Character) -> Moved) -> usize {
        const GRAVITY: f64 = 0.025;
        const TOP_FALL_SPEED: f64 = 0.5;
        const JUMP_SPEED: f64 = 0.4;
        let mut characters = self.characters.clone();
        let mut grounded_moves = 0;
        for frame in 0..Self::FRAMES {
            for (i, character) in characters.iter_mut().enumerate() {
                character.velocity[1] = (character.velocity[1] - GRAVITY).max(-TOP_FALL_SPEED);
                let Moved { by: [dx, dy], grounded } = controller(i, *character);
                let Character { center: [x, y], velocity: [run, rise] } = character;
                *x += dx;
                *y += dy;
                let hit_wall = dx.abs() < run.abs() * 0.1;
                if hit_wall {
                    *run = -*run;
                }
                let hit_ceiling = *rise > 0.0 && dy < *rise * 0.5;
                if hit_ceiling {
                    *rise = 0.0;
                }
                if grounded && *rise <= 0.0 {
                    grounded_moves += 1;
                    *rise = if (frame + i) % 60 == 0 { JUMP_SPEED } else { 0.0 };
                }
            }
        }
        grounded_moves
    }
}
