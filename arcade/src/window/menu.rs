//! The list of games.

use carom::Vec2;
use macroquad::prelude::{KeyCode, MouseButton, is_key_pressed, is_mouse_button_released};

use super::screen::Screen;
use crate::cabinet::Listing;
use crate::game::WIDTH;
use crate::games::GAMES;
use crate::paint::{self, GREY, RAINBOW, SHADOW, WHITE};

const TOP: f64 = 15.0;
const ROW: f64 = 30.0;

pub struct Menu {
    chosen: usize,
    pointer: Option<Vec2>,
}

impl Menu {
    pub fn new(chosen: usize) -> Self {
        Self { chosen, pointer: None }
    }

    /// Draws the menu, and gives the game to open once there is one.
    pub fn frame(&mut self, screen: &Screen) -> Option<&'static Listing> {
        let (pointer, count) = (screen.pointer(), GAMES.len());
        let pointed = (0..count).find(|&row| (0.0..ROW).contains(&(pointer.y - top_of(row))));
        let has_moved = self.pointer.replace(pointer).is_some_and(|before| before != pointer);
        let clicked = pointed.filter(|_| is_mouse_button_released(MouseButton::Left));
        let [up, down, enter, space] =
            [KeyCode::Up, KeyCode::Down, KeyCode::Enter, KeyCode::Space].map(is_key_pressed);
        let stepped = (self.chosen + count + usize::from(down) - usize::from(up)) % count;
        self.chosen = clicked.or(pointed.filter(|_| has_moved)).unwrap_or(stepped);

        paint::rect((12.0, top_of(self.chosen)), (WIDTH - 24.0, ROW), SHADOW);
        for (row, game) in GAMES.iter().enumerate() {
            let (y, color) = (top_of(row) + 20.0, if row == self.chosen { WHITE } else { GREY });
            paint::disc((30.0, y - 5.0), 6.0, RAINBOW[row % RAINBOW.len()]);
            paint::text(game.name, (46.0, y), 20.0, WHITE);
            paint::text(game.about, (160.0, y - 1.0), 14.0, color);
        }
        screen.finish(
            "carom arcade",
            "",
            ["Up, Down or mouse: choose   Enter or click: play", "Esc: quit"],
        );
        (enter || space || clicked.is_some()).then(|| &GAMES[self.chosen])
    }
}

fn top_of(row: usize) -> f64 {
    TOP + ROW * row as f64
}
