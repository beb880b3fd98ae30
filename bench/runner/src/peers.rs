//! Talks to the program that holds the peers. Only one of the two works at a time.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use scenes::{Role, Round};

use crate::Result;

#[derive(Default)]
pub struct Peers(Option<Child>);

impl Peers {
    /// Sets up the contenders of a row, and gives their names and roles.
    pub fn enter(&mut self, row: &str) -> Result<Vec<(String, Role)>> {
        let answer = self.ask(&format!("enter {row}"))?;
        let contenders = answer.trim_end().split('\t').map(|label| match label.split_once(':') {
            Some(("peer", name)) => Ok((name.to_owned(), Role::Peer)),
            Some(("reference", name)) => Ok((name.to_owned(), Role::Reference)),
            _ => Err(format!("the peers sent `{label}` for a contender").into()),
        });
        contenders.collect()
    }

    pub fn play(&mut self, contender: usize) -> Result<Round> {
        let answer = self.ask(&format!("play {contender}"))?;
        Ok(Round::parse(&answer).ok_or(format!("the peers sent `{answer}` for a round"))?)
    }

    fn ask(&mut self, question: &str) -> Result<String> {
        let child = match &mut self.0 {
            Some(child) => child,
            none => none.insert(start()?),
        };
        writeln!(child.stdin.as_mut().expect("piped"), "{question}")?;
        let mut answer = String::new();
        // Each question has one line for an answer, so the buffer keeps nothing back.
        if BufReader::new(child.stdout.as_mut().expect("piped")).read_line(&mut answer)? == 0 {
            let status = child.wait()?;
            self.0 = None;
            return Err(format!("the peers stopped at `{question}`: {status}").into());
        }
        Ok(answer)
    }
}

fn start() -> Result<Child> {
    let program = env::var_os("CAROM_PEERS")
        .ok_or("CAROM_PEERS must name the peers' program; `cargo xtask bench` sets it")?;
    let child = Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    Ok(child.map_err(|error| format!("cannot start {}: {error}", program.display()))?)
}
