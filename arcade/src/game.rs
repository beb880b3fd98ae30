//! What every game is made of: rules, art, and a script that plays it.

use carom::{Drawing, Event, Move, Vec2, World};

use crate::input::{Input, Keys};

pub type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The size of every game's field.
pub const WIDTH: f64 = 640.0;
pub const HEIGHT: f64 = 360.0;
pub const TICKS_PER_SECOND: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl Outcome {
    pub fn of(is_won: bool, is_lost: bool) -> Self {
        match (is_won, is_lost) {
            (_, true) => Self::Lost,
            (true, false) => Self::Won,
            (false, false) => Self::Playing,
        }
    }
}

/// What happens. It needs no window. Speeds are in pixels a tick.
pub trait Rules: Sized {
    /// What the game keeps on each body.
    type Data;

    fn new() -> Result<Self>;
    fn tick(&mut self, input: Input, contacts: &mut Contacts) -> Result<Outcome>;
    fn status(&self) -> String;
    fn world(&self) -> &World<Self::Data>;
}

/// What it looks like.
pub trait Art: Rules {
    fn draw(&self) -> Result;

    /// Adds what collision sees.
    fn outline(&self, drawing: &mut Drawing) {
        drawing.world(self.world()).overlaps(self.world());
    }
}

/// A player that reaches the goal with the same keys that a person has.
pub trait Script {
    fn script() -> impl FnMut(&Self) -> Result<Keys> + 'static;
}

/// The points and normals of recent hits and strikes, kept long enough to be seen.
#[derive(Default)]
pub struct Contacts(Vec<(Vec2, Vec2, u32)>);

impl Contacts {
    pub fn note(&mut self, point: Vec2, normal: Vec2, ticks: u32) {
        self.0.push((point, normal, ticks));
    }

    pub fn note_move(&mut self, moved: &Move) {
        moved.hits().iter().for_each(|hit| self.note(hit.point, hit.normal, 1));
    }

    pub fn note_event(&mut self, event: &Event) {
        if let Some((point, normal)) = event.point.zip(event.normal) {
            self.note(point, normal, 20);
        }
    }

    pub fn grow_older(&mut self) {
        self.0.retain_mut(|(_, _, ticks)| {
            *ticks -= 1;
            *ticks > 0
        });
    }

    pub fn outline(&self, drawing: &mut Drawing) {
        for &(point, normal, _) in &self.0 {
            drawing.mark(point, normal);
        }
    }
}
