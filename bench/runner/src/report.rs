//! What a race showed, as a line of text, of JSON or of a Markdown table.

use scenes::{Role, Round};

pub const NANOSECONDS: &str = "ns";

pub const HEADING: &str =
    "row                             ratio   best ns    median       p99  rivals' best ns";

/// Times are nanoseconds an item.
#[derive(Clone)]
pub struct Score {
    pub name: String,
    pub role: Role,
    /// The mean of the best round.
    pub best: f64,
    /// Of all laps.
    median: f64,
    p99: f64,
    /// Summed over the rounds.
    pub count: usize,
}

impl Score {
    pub fn new(name: String, role: Role, rounds: &[Round], items_per_lap: usize) -> Self {
        let per_item = |nanoseconds: u64| nanoseconds as f64 / items_per_lap as f64;
        let means =
            rounds.iter().map(|round| per_item(round.laps.iter().sum()) / round.laps.len() as f64);
        let mut laps: Vec<u64> = rounds.iter().flat_map(|round| &round.laps).copied().collect();
        laps.sort_unstable();
        let percentile = |percent: usize| per_item(laps[(laps.len() * percent).div_ceil(100) - 1]);
        Self {
            name,
            role,
            best: means.fold(f64::INFINITY, f64::min),
            median: percentile(50),
            p99: percentile(99),
            count: rounds.iter().map(|round| round.count).sum(),
        }
    }
}

pub struct Report {
    pub carom: Score,
    /// The fastest of the rivals that are peers.
    pub peer: Score,
    pub rivals: Vec<Score>,
    pub unit: &'static str,
}

impl Report {
    pub fn ratio(&self) -> f64 {
        self.peer.best / self.carom.best
    }

    /// The rivals that are no peers, or took `factor` times as long as the fastest peer.
    pub fn outpaced_by(&self, factor: f64) -> Vec<String> {
        let is_out = |it: &&Score| it.role != Role::Peer || it.best > factor * self.peer.best;
        self.rivals.iter().filter(is_out).map(|rival| rival.name.clone()).collect()
    }

    /// The last three cells of a line of a Markdown table.
    pub fn as_cells(&self) -> String {
        let [ratio, carom, peer] = [self.ratio(), self.carom.best, self.peer.best].map(rounded);
        format!("| {ratio}x | {carom} | {}: {peer} |", self.peer.name)
    }

    pub fn as_text(&self, row: &str) -> String {
        let Score { best, median, p99, .. } = self.carom;
        let rivals: Vec<_> =
            self.rivals.iter().map(|rival| format!("{} {:.1}", rival.name, rival.best)).collect();
        let unit =
            if self.unit == NANOSECONDS { String::new() } else { format!(" (in {})", self.unit) };
        format!(
            "{row:30}{:6.2}x{best:10.1}{median:10.1}{p99:10.1}  {}{unit}",
            self.ratio(),
            rivals.join(", ")
        )
    }

    pub fn as_json(&self, row: &str) -> String {
        let Score { best, median, p99, count, .. } = self.carom;
        let rivals: Vec<_> = self
            .rivals
            .iter()
            .map(|rival| format!("{:?}: {:.2}", rival.name, rival.best))
            .collect();
        format!(
            "{{\"name\": {row:?}, \"ratio\": {:.2}, \"peer\": {:?}, \"ns\": {best:.2}, \
             \"median_ns\": {median:.2}, \"p99_ns\": {p99:.2}, \"peer_ns\": {:.2}, \
             \"peer_median_ns\": {:.2}, \"peer_p99_ns\": {:.2}, \
             \"unit\": {:?}, \"count\": {count}, \"rivals_ns\": {{{}}}}}",
            self.ratio(),
            self.peer.name,
            self.peer.best,
            self.peer.median,
            self.peer.p99,
            self.unit,
            rivals.join(", "),
        )
    }
}

/// At least two significant digits, with commas between thousands.
fn rounded(value: f64) -> String {
    let mut text = match value {
        ..0.995 => return format!("{value:.2}"),
        ..9.95 => return format!("{value:.1}"),
        _ => format!("{value:.0}"),
    };
    (1..text.len()).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text
}
