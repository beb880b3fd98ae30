//! Any game, being played.

use carom::Drawing;

use crate::game::{Art, Contacts, Outcome, Result, Script, TICKS_PER_SECOND};
use crate::input::{Input, Keys};

/// A script that has not won in this time never will.
const PATIENCE: u32 = 20 * 60 * TICKS_PER_SECOND;

/// A game's entry in the menu.
pub struct Listing {
    pub name: &'static str,
    pub about: &'static str,
    pub keys: &'static str,
    pub open: fn() -> Result<Box<dyn Cabinet>>,
}

pub trait Cabinet {
    /// Plays a tick with these keys, or with `None` the script's. A game that is over stands still.
    fn tick(&mut self, keys: Option<Keys>) -> Result;
    fn outcome(&self) -> Outcome;
    fn status(&self) -> String;
    fn draw(&self) -> Result;
    fn outline(&self, drawing: &mut Drawing);

    /// Lets the script play to the end, and gives how many ticks that took.
    fn play_out(&mut self) -> Result<u32> {
        let mut ticks = 0;
        while self.outcome() == Outcome::Playing && ticks < PATIENCE {
            self.tick(None)?;
            ticks += 1;
        }
        Ok(ticks)
    }
}

pub fn open<G: Art + Script + 'static>() -> Result<Box<dyn Cabinet>> {
    let (input, contacts) = Default::default();
    let (game, script) = (G::new()?, G::script());
    Ok(Box::new(Running { game, script, input, contacts, outcome: Outcome::Playing }))
}

struct Running<G, S> {
    game: G,
    script: S,
    input: Input,
    contacts: Contacts,
    outcome: Outcome,
}

impl<G: Art, S: FnMut(&G) -> Result<Keys>> Cabinet for Running<G, S> {
    fn tick(&mut self, keys: Option<Keys>) -> Result {
        if self.outcome == Outcome::Playing {
            self.input = self.input.then(keys.map_or_else(|| (self.script)(&self.game), Ok)?);
            self.contacts.grow_older();
            self.outcome = self.game.tick(self.input, &mut self.contacts)?;
        }
        Ok(())
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn status(&self) -> String {
        self.game.status()
    }

    fn draw(&self) -> Result {
        self.game.draw()
    }

    fn outline(&self, drawing: &mut Drawing) {
        self.game.outline(drawing);
        self.contacts.outline(drawing);
    }
}
