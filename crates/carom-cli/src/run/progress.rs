//! Progress on standard error, once a run proves to be long.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

pub struct Progress {
    frames: u64,
    start: Instant,
    next: Duration,
    on_terminal: bool,
    is_shown: bool,
}

impl Progress {
    pub fn new(frames: u64) -> Self {
        let (start, next) = (Instant::now(), Duration::from_secs(1));
        Self { frames, start, next, on_terminal: stderr().is_terminal(), is_shown: false }
    }

    pub fn update(&mut self, done: u64) {
        let elapsed = self.start.elapsed();
        if elapsed < self.next {
            return;
        }
        let (frames, share) = (self.frames, done as f64 / self.frames as f64);
        let (percent, left) = (100.0 * share, elapsed.as_secs_f64() * (1.0 / share - 1.0));
        // A terminal shows one line that changes, and a log gets a line now and then.
        let (end, pause) = if self.on_terminal { ("    \r", 200) } else { ("\n", 3000) };
        let _ = write!(stderr(), "frame {done} of {frames} ({percent:.0}%), {left:.0} s left{end}");
        (self.next, self.is_shown) = (elapsed + Duration::from_millis(pause), true);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.on_terminal && self.is_shown {
            let _ = write!(stderr(), "{:72}\r", "");
        }
    }
}
