//! A hash that is the same on every target.

use crate::math::{Pose, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub const START: Self = Self(0x6361_726f_6d21_0001);

    #[inline]
    pub fn word(self, word: u64) -> Self {
        let mut state = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(state ^ (state >> 31))
    }

    /// The two zeros are equal, so they hash alike.
    pub fn number(self, number: f64) -> Self {
        self.word((number + 0.0).to_bits())
    }

    pub fn point(self, point: Vec2) -> Self {
        self.number(point.x).number(point.y)
    }

    /// It does not hash their number.
    pub fn bytes(self, bytes: &[u8]) -> Self {
        let (whole, rest) = bytes.as_chunks();
        let last = rest.iter().map(|&byte| u64::from(byte)).reduce(|word, byte| word << 8 | byte);
        whole.iter().map(|&eight| u64::from_be_bytes(eight)).chain(last).fold(self, Self::word)
    }

    pub fn text(self, text: &str) -> Self {
        self.word(text.len() as u64).bytes(text.as_bytes())
    }

    pub fn optional_text(self, text: Option<&str>) -> Self {
        text.map_or(self.word(u64::MAX), |text| self.text(text))
    }

    pub fn pose(self, pose: &Pose) -> Self {
        self.point(pose.position).number(pose.rotation.cos).number(pose.rotation.sin)
    }

    #[inline]
    pub fn cell(self, (column, row): (i32, i32)) -> Self {
        self.word(u64::from(column as u32) << 32 | u64::from(row as u32))
    }
}
