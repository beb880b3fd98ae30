//! Questions that find a byte: "is it at least this?", chosen so that common bytes need few.

/// Each question is named by the byte that it compares with, which is never 0.
#[derive(Clone, Copy)]
pub struct Tree {
    pub first: u8,
    /// The question after a no and after a yes, or 0 when the byte is known.
    pub next: [[u8; 2]; 256],
    /// The byte, if every answer is no. Otherwise it is the last question that got a yes.
    pub lowest: u8,
}

impl Tree {
    /// `grades` has, for each byte, the number of bits in the count of its uses.
    pub fn new(grades: &[u8; 256]) -> Self {
        let lowest = grades.iter().position(|&grade| grade > 0).unwrap_or(0);
        let mut tree = Self { first: 0, next: [[0; 2]; 256], lowest: lowest as u8 };
        tree.first = tree.split(grades, lowest, 256);
        tree
    }

    /// Halves the uses of the bytes in `from..to`, of which the first is used.
    fn split(&mut self, grades: &[u8; 256], from: usize, to: usize) -> u8 {
        let uses = |byte: usize| (1_i32 << grades[byte]) / 2;
        let mut excess: i32 = (from..to).map(uses).sum();
        let (mut best, mut least) = (0, i32::MAX);
        for byte in from + 1..to {
            excess -= 2 * uses(byte - 1);
            if uses(byte) > 0 && excess.abs() < least {
                (best, least) = (byte, excess.abs());
            }
        }
        if best > 0 {
            self.next[best] = [self.split(grades, from, best), self.split(grades, best, to)];
        }
        best as u8
    }
}
