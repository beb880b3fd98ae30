//! The controls, whoever is at them.

use carom::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    /// Space, Z or the left mouse button.
    pub action: bool,
    /// X.
    pub second: bool,
    /// R.
    pub rewind: bool,
    pub pointer: Vec2,
}

impl Keys {
    /// The arrows that lead along `way`, leaving out an axis on which it is within `slack`.
    pub fn toward(way: Vec2, slack: f64) -> Self {
        let (left, right, up, down) =
            (way.x < -slack, way.x > slack, way.y < -slack, way.y > slack);
        Self { left, right, up, down, ..Self::default() }
    }

    /// The arrows, as -1, 0 or 1 on each axis.
    pub fn axes(self) -> Vec2 {
        let axis = |less: bool, more: bool| f64::from(i8::from(more) - i8::from(less));
        Vec2::new(axis(self.left, self.right), axis(self.up, self.down))
    }

    /// The arrows, as a unit vector or zero.
    pub fn direction(self) -> Vec2 {
        self.axes().normalized().unwrap_or_default()
    }

    /// Joins each key with that of `other`. The pointer is this one's.
    pub fn join(self, other: Self, rule: fn(bool, bool) -> bool) -> Self {
        Self {
            left: rule(self.left, other.left),
            right: rule(self.right, other.right),
            up: rule(self.up, other.up),
            down: rule(self.down, other.down),
            action: rule(self.action, other.action),
            second: rule(self.second, other.second),
            rewind: rule(self.rewind, other.rewind),
            pointer: self.pointer,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pub held: Keys,
    /// Those that were not held on the tick before.
    pub pressed: Keys,
}

impl Input {
    /// The input of the next tick.
    pub fn then(self, held: Keys) -> Self {
        Self { held, pressed: held.join(self.held, |now, before| now && !before) }
    }
}
