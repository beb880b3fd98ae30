//! Fits the field, and a bar above and below it, into a window of any size.

use carom::Vec2;
use macroquad::prelude as mq;

use crate::game::{HEIGHT, WIDTH};
use crate::paint::{self, GOLD, GREY, NIGHT, WHITE};

const TOP_BAR: f64 = 24.0;
const BOTTOM_BAR: f64 = 36.0;
const PAGE_HEIGHT: f64 = TOP_BAR + HEIGHT + BOTTOM_BAR;
const SURROUND: u32 = 0x090a0e;

pub const WINDOW_SIZE: (i32, i32) = ((WIDTH * 1.5) as i32, (PAGE_HEIGHT * 1.5) as i32);

pub struct Screen(mq::Camera2D);

impl Screen {
    /// Clears the window, and makes the field's coordinates the ones to draw in.
    pub fn begin() -> Self {
        let window = mq::vec2(mq::screen_width(), mq::screen_height()).max(mq::Vec2::ONE);
        let page = mq::vec2(WIDTH as f32, PAGE_HEIGHT as f32);
        let zoom = 2.0 * (window / page).min_element() / window;
        let target = page / 2.0 - mq::vec2(0.0, TOP_BAR as f32);
        let camera = mq::Camera2D { zoom, target, ..Default::default() };
        mq::set_camera(&camera);
        mq::clear_background(mq::Color::from_hex(NIGHT));
        Self(camera)
    }

    pub fn pointer(&self) -> Vec2 {
        let at = self.0.screen_to_world(mq::mouse_position().into());
        Vec2::new(at.x.into(), at.y.into())
    }

    /// Covers all that was drawn beyond the field, and writes in the bars.
    pub fn finish(&self, title: &str, status: &str, keys: [&str; 2]) {
        const FAR: f64 = 20_000.0;
        for corner in [(-FAR, -FAR / 2.0), (WIDTH, -FAR / 2.0), (0.0, -FAR), (0.0, HEIGHT)] {
            paint::rect(corner, (FAR, FAR), SURROUND);
        }
        paint::text(title, (8, -7), 16.0, GOLD);
        paint::text(status, (110, -7), 16.0, WHITE);
        paint::text(keys[0], (8.0, HEIGHT + 14.0), 14.0, WHITE);
        paint::text(keys[1], (8.0, HEIGHT + 29.0), 14.0, GREY);
    }
}
