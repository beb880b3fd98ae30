//! The example, run as its users run it.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

struct Run(Child, Lines<BufReader<ChildStdout>>);

impl Run {
    fn start(arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom-rollback"));
        let mut child = command.args(arguments.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    fn line(&mut self) -> String {
        self.1.next().expect("it prints more").unwrap()
    }

    /// The line with the checksum, and the number of rollbacks.
    fn result(mut self) -> (String, u32) {
        let (result, rollbacks) = (self.line(), self.line());
        assert!(self.0.wait().unwrap().success());
        (result, rollbacks.trim_end_matches(" rollbacks").parse().unwrap())
    }
}

#[test]
fn two_processes_and_the_sync_test_end_with_one_checksum() {
    let (alone, rollbacks) = Run::start("sync-test").result();
    assert!(rollbacks > 500 && !alone.contains("score 0 to 0"), "{alone}");

    let mut host = Run::start("host");
    let guest = Run::start(&host.line());
    let (host, guest) = (host.result(), guest.result());
    assert_eq!([&host.0, &guest.0], [&alone; 2]);
    // The peer that runs behind seldom has to guess.
    assert!(host.1 + guest.1 > 10);
}
