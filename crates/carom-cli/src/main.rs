//! The `carom` command.

mod check;
mod output;
mod picture;
mod pieces;
mod run;
mod scene;
mod solids;
mod source;
mod view;

use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// 2D collision for games. Reads Tiled, LDtk, Aseprite, PNG, CSV and text levels.
#[derive(Parser)]
#[command(name = "carom", version)]
enum Command {
    /// Fill a level with bouncing bodies, and find all their pairs each frame
    Run(run::Arguments),
    /// Draw the collision of a level or an animation
    View(view::Arguments),
    /// Say what is solid and why, and find what would break a game
    Check(check::Arguments),
}

/// How a command ended, short of an error.
enum Status {
    Clean,
    HasFaults,
}

fn main() -> ExitCode {
    let status = match Command::parse() {
        Command::Run(arguments) => run::run(&arguments),
        Command::View(arguments) => view::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
    };
    match status {
        Ok(Status::Clean) => ExitCode::SUCCESS,
        Ok(Status::HasFaults) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}
