//! The keyboard and the mouse.

use carom::Vec2;
use macroquad::prelude::{self as mq, KeyCode::*, MouseButton};

use crate::input::Keys;

/// The keys that are down, or that went down and up again since the last frame.
pub fn read(pointer: Vec2) -> Keys {
    let any = |keys: &[mq::KeyCode]| {
        keys.iter().any(|&key| mq::is_key_down(key) || mq::is_key_pressed(key))
    };
    let clicks = mq::is_mouse_button_down(MouseButton::Left)
        || mq::is_mouse_button_pressed(MouseButton::Left);
    Keys {
        left: any(&[Left, A]),
        right: any(&[Right, D]),
        up: any(&[Up, W]),
        down: any(&[Down, S]),
        action: any(&[Space, Z]) || clicks,
        second: any(&[X]),
        rewind: any(&[R]),
        pointer,
    }
}
