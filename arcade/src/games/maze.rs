//! A maze whose corridors are exactly as wide as the hero. Corner nudging finds the openings.

use carom::{Body, Cell, Handle, Rect, Slide, TileMap, Vec2, World};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, STONE};

const CELL: f64 = 20.0;
const SIZE: Cell = (31, 17);
const EXIT: Cell = (SIZE.0 - 2, SIZE.1 - 2);
/// It does not divide a cell, so the hero is seldom in line with an opening.
const SPEED: f64 = 2.9;
const NUDGE: f64 = 9.0;

pub struct Maze {
    world: World,
    walls: Handle,
    hero: Handle,
    heading: Vec2,
    /// The way from the start to the exit.
    solution: Vec<Cell>,
}

fn corner_of((column, row): Cell) -> Vec2 {
    Vec2::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * CELL
}

/// Digs by wandering and backing up. Gives the walls and the solution.
fn dig() -> Result<(TileMap, Vec<Cell>)> {
    let mut map =
        TileMap::from_rows(vec!["#".repeat(SIZE.0 as usize); SIZE.1 as usize], (CELL, CELL))?;
    let (mut rng, mut trail, mut solution) =
        (fastrand::Rng::with_seed(7), vec![(1, 1)], Vec::new());
    while let Some(&(x, y)) = trail.last() {
        map.set((x, y), None)?;
        if (x, y) == EXIT {
            solution.clone_from(&trail);
        }
        let mut ways = vec![(1, 0), (-1, 0), (0, 1), (0, -1)];
        ways.retain(|(dx, dy)| map.get((x + 2 * dx, y + 2 * dy)).is_some());
        if ways.is_empty() {
            trail.pop();
        } else {
            let (dx, dy) = ways[rng.u32(..ways.len() as u32) as usize];
            map.set((x + dx, y + dy), None)?;
            trail.push((x + 2 * dx, y + 2 * dy));
        }
    }
    Ok((map, solution))
}

impl Rules for Maze {
    type Data = ();

    fn new() -> Result<Self> {
        let ((map, solution), mut world) = (dig()?, World::new());
        let walls = world.add_solid(Body::new(map).position(corner_of((0, 0))), ())?;
        let square = Rect::new(0.0, 0.0, CELL, CELL)?;
        world.add(Body::new(square.inflated(-5.0)?).position(corner_of(EXIT)).layer("exit"), ())?;
        let hero =
            world.add_actor(Body::new(square).position(corner_of((1, 1))).layer("hero"), ())?;
        Ok(Self { world, walls, hero, heading: Vec2::ZERO, solution })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        self.heading = held.axes();
        let slide = Slide::new().corner_nudge(if held.second { 0.0 } else { NUDGE });
        contacts.note_move(&self.world.move_and_slide(self.hero, self.heading * SPEED, slide)?);
        let exit = self.world.find_layers(["exit"])?;
        Ok(Outcome::of(self.world.body(self.hero)?.overlapping().layers(exit).any(), false))
    }

    fn status(&self) -> String {
        let at = self.world.get(self.hero).map(|hero| hero.position()).unwrap_or_default();
        format!("at {:.1}, {:.1}", at.x, at.y)
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Maze {
    fn draw(&self) -> Result {
        let hero = self.world.body(self.hero)?;
        paint::fill(&self.world.body(self.walls)?, STONE);
        paint::rect(corner_of(EXIT) + (5, 5).into(), (10, 10), GOLD);
        paint::fill(&hero, BLUE);
        paint::eyes(hero.bounds().center(), self.heading, 3.5);
        Ok(())
    }
}

impl Script for Maze {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let mut leg = 0;
        // It holds one key at a time and turns early, as a person does, so it needs the nudge.
        move |game| {
            let at = game.world.body(game.hero)?.position();
            if leg + 2 < game.solution.len()
                && (corner_of(game.solution[leg + 1]) - at).length() < NUDGE - 1.0
            {
                leg += 1;
            }
            Ok(Keys::toward(corner_of(game.solution[leg + 1]) - corner_of(game.solution[leg]), 0.0))
        }
    }
}
