//! Where the peers put what they find.

use scenes::Scene;

/// Pairs are stored and not just counted, as a game would need them.
#[derive(Default)]
pub struct PairList(Vec<(u32, u32)>);

impl PairList {
    #[inline]
    pub fn push(&mut self, a: u32, b: u32) {
        self.0.push((a, b));
    }

    #[inline]
    pub fn push_if_circles_touch(&mut self, scene: &Scene, a: usize, b: usize) {
        let ([ax, ay], [bx, by]) = (scene.centers32[a], scene.centers32[b]);
        let reach = (scene.half_sizes[a][0] + scene.half_sizes[b][0]) as f32;
        if (ax - bx).powi(2) + (ay - by).powi(2) <= reach * reach {
            self.push(a as u32, b as u32);
        }
    }

    /// Returns how many pairs there were, and empties the list for the next frame.
    pub fn finish(&mut self) -> usize {
        let count = std::hint::black_box(&self.0).len();
        self.0.clear();
        count
    }
}
