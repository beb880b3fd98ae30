//! Cuts the paths of two bodies into the intervals in which their relative motion is linear.

use super::paths::PathSegment;
use crate::math::{Vec2, min};

/// A part of the frame during which two bodies each stay on one segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathSpan {
    pub start: f64,
    pub end: f64,
    /// The two bodies' segments, cut down to this span.
    pub a: PathSegment,
    pub b: PathSegment,
    /// When the two whole segments began.
    pub since: [f64; 2],
}

impl PathSpan {
    /// The move of `a` as `b` sees it.
    #[inline]
    pub fn relative_delta(&self) -> Vec2 {
        (self.a.to - self.a.from) - (self.b.to - self.b.from)
    }

    /// The fraction of the frame at `share` of this span.
    #[inline]
    pub fn fraction(&self, share: f64) -> f64 {
        min(self.start + (self.end - self.start) * share, self.end)
    }
}

/// Visits the spans of two paths, in order.
#[inline(always)]
pub(crate) fn visit_spans(a: &[PathSegment], b: &[PathSegment], mut visit: impl FnMut(&PathSpan)) {
    if let ([a], [b]) = (a, b) {
        return visit(&PathSpan { start: 0.0, end: 1.0, a: *a, b: *b, since: [0.0; 2] });
    }
    let since = |segments: &[PathSegment], index: usize| {
        index.checked_sub(1).map_or(0.0, |last| segments[last].until)
    };
    let cut = |segments: &[PathSegment], index: usize, start: f64, end: f64| {
        let (segment, since) = (segments[index], since(segments, index));
        let at = |time: f64| {
            segment.from + (segment.to - segment.from) * ((time - since) / (segment.until - since))
        };
        PathSegment {
            from: at(start),
            to: if end == segment.until { segment.to } else { at(end) },
            ..segment
        }
    };
    let (mut on_a, mut on_b, mut start) = (0, 0, 0.0);
    while let (Some(segment_a), Some(segment_b)) = (a.get(on_a), b.get(on_b)) {
        let end = min(segment_a.until, segment_b.until);
        if end > start {
            visit(&PathSpan {
                start,
                end,
                a: cut(a, on_a, start, end),
                b: cut(b, on_b, start, end),
                since: [since(a, on_a), since(b, on_b)],
            });
        }
        on_a += usize::from(segment_a.until == end);
        on_b += usize::from(segment_b.until == end);
        start = end;
    }
}
