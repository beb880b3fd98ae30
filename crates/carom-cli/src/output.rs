//! Printing that survives a closed pipe, and that a file's names cannot garble.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use carom::Vec2;

fn plain(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// A line of the result.
pub fn say(text: impl Display) {
    // The reader may have left, as `head` does, and the exit code still counts.
    let _ = writeln!(stdout(), "{}", plain(text));
}

/// A line for the person watching.
pub fn note(text: impl Display) {
    let _ = writeln!(stderr(), "{}", plain(text));
}

/// A number without the noise of its last bits.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

pub fn point(point: Vec2) -> String {
    format!("({}, {})", rounded(point.x), rounded(point.y))
}

/// `1 body`, `2 bodies`.
pub fn count(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}
