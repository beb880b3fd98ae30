//! Small games that use nothing but carom's public API.

mod cabinet;
mod game;
mod games;
mod input;
mod paint;
mod window;

use std::process::ExitCode;

use cabinet::Listing;
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser};
use game::{Outcome, Result};
use games::GAMES;

/// Small games that show what carom does.
#[derive(Parser)]
#[command(name = "carom-arcade")]
struct Arguments {
    /// The game to open. Without one, a menu opens.
    #[arg(value_parser = PossibleValuesParser::new(
        GAMES.iter().map(|game| PossibleValue::new(game.name).help(game.about))
    ))]
    game: Option<String>,
    /// Lets a script play.
    #[arg(long)]
    autoplay: bool,
    /// Opens no window, and exits with 0 only if the script reaches the goal. Without a game, plays all.
    #[arg(long, requires = "autoplay")]
    headless: bool,
}

fn main() -> ExitCode {
    let Arguments { game, autoplay, headless } = Arguments::parse();
    let chosen = GAMES.iter().position(|listing| Some(listing.name) == game.as_deref());
    let verdict = match (headless, chosen) {
        (true, Some(index)) => play_headless(&GAMES[index..=index]),
        (true, None) => play_headless(GAMES),
        (false, _) => window::open(chosen, autoplay),
    };
    verdict.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn play_headless(games: &[Listing]) -> Result {
    let mut missed = Vec::new();
    for listing in games {
        let mut cabinet = (listing.open)()?;
        let ticks = cabinet.play_out()?;
        let verdict = match cabinet.outcome() {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Playing => "gave up",
        };
        println!("{}: {verdict} after {ticks} ticks ({})", listing.name, cabinet.status());
        missed.extend((cabinet.outcome() != Outcome::Won).then_some(listing.name));
    }
    if missed.is_empty() { Ok(()) } else { Err(format!("not won: {}", missed.join(", ")).into()) }
}
