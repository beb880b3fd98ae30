//! Something that would break a game.

use carom::Vec2;
use serde_json::{Value, json};

use crate::output;

pub struct Finding {
    /// Spelled as the kinds of the loader's warnings are in every language: `bad-polygon`.
    pub kind: &'static str,
    pub message: String,
    pub position: Option<Vec2>,
}

impl Finding {
    pub fn to_json(&self) -> Value {
        let [x, y] = [self.position.map(|at| at.x), self.position.map(|at| at.y)]
            .map(|it| it.map(output::rounded));
        // `kind` was released with underscores, and programs compare it.
        json!({"code": self.kind, "kind": self.kind.replace('-', "_"), "message": self.message, "x": x, "y": y})
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let place =
            self.position.map(|at| format!(" at {}", output::point(at))).unwrap_or_default();
        write!(formatter, "{}{place}: {}", self.kind, self.message)
    }
}
