//! A game in the window: its clock, its pause, and the view of its boxes.

use carom::{Drawing, Rect};
use macroquad::prelude::{KeyCode, get_frame_time, is_key_pressed};

use super::controls;
use super::screen::Screen;
use crate::cabinet::{Cabinet, Listing};
use crate::game::{HEIGHT, Outcome, Result, TICKS_PER_SECOND, WIDTH};
use crate::input::Keys;
use crate::paint::{self, GOLD, GREEN, RED};

const COMMON_KEYS: &str =
    "B: boxes and contacts   P: pause   N: one step   Enter: restart   Esc: menu";
/// A machine too slow for this many ticks a frame plays in slow motion.
const MOST_TICKS_OWED: f32 = 4.0;

pub struct Play {
    listing: &'static Listing,
    cabinet: Box<dyn Cabinet>,
    autoplay: bool,
    shows_boxes: bool,
    is_paused: bool,
    ticks_owed: f32,
    /// All that was pressed since the last tick, so that no tap is lost between two.
    unseen: Keys,
}

impl Play {
    pub fn new(listing: &'static Listing, autoplay: bool) -> Result<Self> {
        let (cabinet, unseen) = ((listing.open)()?, Keys::default());
        Ok(Self {
            listing,
            cabinet,
            autoplay,
            shows_boxes: false,
            is_paused: false,
            ticks_owed: 0.0,
            unseen,
        })
    }

    pub fn frame(&mut self, screen: &Screen) -> Result {
        if is_key_pressed(KeyCode::Enter) {
            self.cabinet = (self.listing.open)()?;
        }
        let steps = is_key_pressed(KeyCode::N);
        self.shows_boxes ^= is_key_pressed(KeyCode::B);
        self.is_paused = steps || self.is_paused != is_key_pressed(KeyCode::P);
        let due =
            if self.is_paused { steps.into() } else { get_frame_time() * TICKS_PER_SECOND as f32 };
        self.ticks_owed = (self.ticks_owed + due).min(MOST_TICKS_OWED);
        let held = controls::read(screen.pointer());
        self.unseen = held.join(self.unseen, |now, earlier| now || earlier);
        while self.ticks_owed >= 1.0 {
            let keys = held.join(std::mem::take(&mut self.unseen), |now, earlier| now || earlier);
            self.cabinet.tick((!self.autoplay).then_some(keys))?;
            self.ticks_owed -= 1.0;
        }
        self.draw(screen)
    }

    fn draw(&self, screen: &Screen) -> Result {
        self.cabinet.draw()?;
        if self.shows_boxes {
            let mut drawing = Drawing::within(Rect::new(0.0, 0.0, WIDTH, HEIGHT)?);
            self.cabinet.outline(&mut drawing);
            paint::veil((0, 0), (WIDTH, HEIGHT), 0.6);
            paint::outlines(&drawing);
        }
        let banner = match self.cabinet.outcome() {
            Outcome::Won => Some(("You win! Enter plays again", GREEN)),
            Outcome::Lost => Some(("Game over. Enter plays again", RED)),
            Outcome::Playing => None,
        };
        if let Some((words, color)) = banner {
            paint::veil((0, 60), (WIDTH, 44.0), 0.85);
            paint::centered_text(words, (WIDTH / 2.0, 90.0), 28.0, color);
        }
        screen.finish(self.listing.name, &self.cabinet.status(), [self.listing.keys, COMMON_KEYS]);
        if self.is_paused || self.autoplay {
            paint::text(
                if self.is_paused { "paused" } else { "autoplay" },
                (WIDTH - 64.0, -7.0),
                16.0,
                GOLD,
            );
        }
        Ok(())
    }
}
