//! Two scripted players fight with rollback netcode. Each way of running ends by printing the
//! checksum of the same frame.

mod game;
mod link;

use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use carom::Snapshot;
use ggrs::{DesyncDetection, GgrsEvent, GgrsRequest, PlayerType, SessionBuilder, SessionState};

use game::{Buttons, Data, Game, scripted_buttons};
use link::Link;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: carom-rollback sync-test | host | join ADDRESS";
const LAST_FRAME: i32 = 600;
/// Faster than a game would run, to be over soon.
const FRAME_TIME: Duration = Duration::from_millis(2);
/// How long a peer that is done goes on sending, so that the other can finish.
const FAREWELL: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(120);

struct Config;

impl ggrs::Config for Config {
    type Input = Buttons;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot<Data>;
    type Address = SocketAddr;
}

struct Match {
    game: Game,
    rollbacks: u32,
    /// The scores and the checksum at the latest playing of the last frame.
    result: ([u32; 2], u128),
}

impl Match {
    fn new() -> Result<Self> {
        Ok(Self { game: Game::new()?, rollbacks: 0, result: Default::default() })
    }

    /// All that rollback asks of a game.
    fn serve(&mut self, requests: Vec<GgrsRequest<Config>>) -> Result {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = self.game.checksum();
                    cell.save(frame, Some(self.game.save()), Some(checksum));
                    if frame == LAST_FRAME {
                        self.result = (self.game.scores(), checksum);
                    }
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.game.load(&*cell.data().ok_or("nothing was saved")?);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.game.advance([inputs[0].0, inputs[1].0])?;
                }
            }
        }
        Ok(())
    }

    fn print(&self) {
        let ([first, second], checksum) = self.result;
        println!("frame {LAST_FRAME}: score {first} to {second}, checksum {checksum:032x}");
        println!("{} rollbacks", self.rollbacks);
    }
}

/// Rolls back seven frames on every frame, and fails if a checksum comes out differently.
fn sync_test() -> Result {
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let mut played = Match::new()?;
    for frame in 0..=LAST_FRAME {
        for player in 0..2 {
            session.add_local_input(player, scripted_buttons(player, frame))?;
        }
        played.serve(session.advance_frame()?)?;
    }
    played.print();
    Ok(())
}

fn play(player: usize, link: Link) -> Result {
    let mut session = SessionBuilder::<Config>::new()
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(PATIENCE)
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(link.peer), 1 - player)?
        .start_p2p_session(link)?;
    let (mut played, start, mut done_at) = (Match::new()?, Instant::now(), None::<Instant>);
    while done_at.is_none_or(|done_at| done_at.elapsed() < FAREWELL) {
        std::thread::sleep(FRAME_TIME);
        session.poll_remote_clients();
        if let Some(frame) = session.events().find_map(|event| match event {
            GgrsEvent::DesyncDetected { frame, .. } => Some(frame),
            _ => None,
        }) {
            return Err(format!("the peers differ at frame {frame}").into());
        }
        if start.elapsed() > PATIENCE {
            return Err("the other player does not answer".into());
        }
        if session.current_state() == SessionState::Running && done_at.is_none() {
            let is_settled = session.confirmed_frame() > LAST_FRAME;
            session.add_local_input(player, scripted_buttons(player, session.current_frame()))?;
            played.serve(session.advance_frame()?)?;
            done_at = is_settled.then(Instant::now);
        }
    }
    played.print();
    Ok(())
}

fn run(arguments: &[&str]) -> Result {
    match arguments {
        ["sync-test"] => sync_test(),
        ["host"] => play(0, Link::host()?),
        ["join", host] => play(1, Link::join(host.parse()?)?),
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
