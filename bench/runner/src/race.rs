//! Times contenders against one another, and checks that they did the same work.

use std::time::{Duration, Instant};

use scenes::{Contender, Role, Round};

use crate::Result;
use crate::peers::Peers;
use crate::report::{NANOSECONDS, Report, Score};

/// Timed rounds. One more comes first, to warm caches and grow buffers.
const ROUNDS: usize = 5;

pub struct Race {
    /// carom, and then the rivals that run in this program.
    locals: Vec<Contender>,
    /// The row whose peers take part.
    peers_row: Option<String>,
    items_per_lap: usize,
    /// The fraction by which counts may differ.
    tolerance: f64,
    unit: &'static str,
    time_limit: Duration,
    /// The names of rivals that do not play.
    left_out: Vec<String>,
}

impl Race {
    /// Times are given for each item: a moving body, a ray, a move.
    pub fn new(carom: Contender, items_per_lap: usize) -> Self {
        Self {
            locals: vec![carom],
            peers_row: None,
            items_per_lap,
            tolerance: 0.0,
            unit: NANOSECONDS,
            time_limit: Duration::MAX,
            left_out: Vec::new(),
        }
    }

    /// Adds the contenders that the peers' program has for `row`.
    pub fn against_peers(self, row: &str) -> Self {
        Self { peers_row: Some(row.to_owned()), ..self }
    }

    /// Adds a rival that needs no other library.
    pub fn against(mut self, rival: Contender) -> Self {
        self.locals.push(rival);
        self
    }

    /// Lets the counts differ by this fraction of carom's.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// For a row whose laps hold something other than times. Less is still better.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Plays no further timed round once the race has taken this long.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Leaves out the rivals with these names.
    pub fn without(self, left_out: Vec<String>) -> Self {
        Self { left_out, ..self }
    }

    pub fn run(mut self, peers: &mut Peers) -> Result<Report> {
        let mut entrants: Vec<_> =
            self.locals.iter().map(|local| (local.name.clone(), local.role)).collect();
        if let Some(row) = &self.peers_row {
            entrants.extend(peers.enter(row)?);
        }
        let mut entrants: Vec<_> = entrants.into_iter().enumerate().collect();
        entrants.retain(|(number, (name, _))| *number == 0 || !self.left_out.contains(name));
        let mut results: Vec<Vec<Round>> = entrants.iter().map(|_| Vec::new()).collect();
        // Taking turns spreads the machine's slow spells over everyone.
        let start = Instant::now();
        for _ in (0..=ROUNDS).take_while(|&round| round <= 1 || start.elapsed() < self.time_limit) {
            for (&(number, _), rounds) in entrants.iter().zip(&mut results) {
                rounds.push(match self.locals.get_mut(number) {
                    Some(local) => (local.play)(),
                    None => peers.play(number - self.locals.len())?,
                });
            }
        }

        let mut scores = (entrants.into_iter().zip(&results)).map(|((_, (name, role)), rounds)| {
            Score::new(name, role, &rounds[1..], self.items_per_lap)
        });
        let (carom, rivals) = (scores.next().expect("carom is first"), scores.collect::<Vec<_>>());
        let allowed = self.tolerance * carom.count as f64;
        if let Some(rival) =
            rivals.iter().find(|rival| rival.count.abs_diff(carom.count) as f64 > allowed)
        {
            let (ours, theirs) = (carom.count, rival.count);
            return Err(format!(
                "the answers differ: carom counts {ours}, but {} {theirs}",
                rival.name
            )
            .into());
        }
        let fastest = rivals
            .iter()
            .filter(|rival| rival.role == Role::Peer)
            .min_by(|a, b| a.best.total_cmp(&b.best));
        Ok(Report {
            peer: fastest.ok_or("the row has no peer")?.clone(),
            carom,
            rivals,
            unit: self.unit,
        })
    }
}
