//! The window: a menu, and the game that was chosen from it.

mod controls;
mod menu;
mod play;
mod screen;

use macroquad::prelude::{Conf, KeyCode, is_key_pressed, next_frame};

use crate::game::Result;
use crate::games::GAMES;
use menu::Menu;
use play::Play;
use screen::Screen;

/// Opens the window on a game, or with `None` on the menu, and returns when it is closed.
pub fn open(game: Option<usize>, autoplay: bool) -> Result {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err("DISPLAY is not set; `--autoplay --headless` plays without a window".into());
    }
    let (window_width, window_height) = screen::WINDOW_SIZE;
    let conf = Conf {
        window_title: "carom arcade".into(),
        window_width,
        window_height,
        ..Conf::default()
    };
    let (report, verdict) = std::sync::mpsc::channel();
    macroquad::Window::from_config(conf, async move {
        // The receiver outlives the window.
        let _ = report.send(run(game, autoplay).await);
    });
    verdict.try_recv().unwrap_or(Ok(()))
}

async fn run(game: Option<usize>, autoplay: bool) -> Result {
    let mut menu = Menu::new(game.unwrap_or(0));
    let mut playing = game.map(|index| Play::new(&GAMES[index], autoplay)).transpose()?;
    loop {
        let screen = Screen::begin();
        match (&mut playing, is_key_pressed(KeyCode::Escape)) {
            (None, true) => return Ok(()),
            (Some(_), true) => playing = None,
            (Some(play), false) => play.frame(&screen)?,
            (None, false) => {
                playing = menu.frame(&screen).map(|game| Play::new(game, autoplay)).transpose()?;
            }
        }
        next_frame().await;
    }
}
