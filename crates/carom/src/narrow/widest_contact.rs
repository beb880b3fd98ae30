//! Chooses, of the surfaces that a mover meets at one instant, the one with the widest contact.
//!
//! A sweep settles simultaneous hits by handle and cell. That is deterministic but lopsided: a walker
//! would stand on the left of two tiles until its last pixel had left it. A body counts as one surface,
//! so its pieces are added up first, and then the widest cell within it is chosen.

use smallvec::SmallVec;

use super::NOISE;
use super::flush_hit::FlushHit;
use super::manifold::Manifold;
use super::minkowski::Hull;
use super::obstacles::{Mover, Obstacles};
use super::one_way::is_front;
use super::support::touch_point;
use super::tolerances::SAME_FACE;
use crate::math::{EPSILON, Vec2, max};
use crate::shape::{Cell, Convex};

/// The interval, along the tangent, in which a mover touches one piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactSpan<T> {
    pub body: u32,
    pub cell: Option<Cell>,
    pub from: f64,
    pub to: f64,
    pub piece: T,
}

/// The widest of some groups of spans, and its width. Of equals it is the first.
fn widest_group<T>(
    spans: &[ContactSpan<T>],
    belong_together: impl Fn(&ContactSpan<T>, &ContactSpan<T>) -> bool,
) -> (&[ContactSpan<T>], f64) {
    let mut best = (spans, f64::NEG_INFINITY);
    for group in spans.chunk_by(belong_together) {
        let width: f64 = group.iter().map(|span| span.to - span.from).sum();
        if width > best.1 + NOISE {
            best = (group, width);
        }
    }
    best
}

/// The longest unbroken run of spans in the widest cell of the widest body, and that body's width.
#[inline]
pub(crate) fn widest_span<T>(spans: &mut [ContactSpan<T>]) -> (&[ContactSpan<T>], f64) {
    if let [only] = spans {
        let width = only.to - only.from;
        return (spans, width);
    }
    let name = |span: &ContactSpan<T>| (span.body, span.cell.map(|(column, row)| (row, column)));
    if let [a, b] = spans
        && name(a) != name(b)
    {
        let (a_width, b_width, is_one_body) = (a.to - a.from, b.to - b.from, a.body == b.body);
        let takes_b =
            if name(a) < name(b) { b_width > a_width + NOISE } else { a_width <= b_width + NOISE };
        let width =
            if is_one_body { a_width + b_width } else { [a_width, b_width][usize::from(takes_b)] };
        return (&spans[usize::from(takes_b)..][..1], width);
    }
    spans.sort_unstable_by(|a, b| {
        name(a).cmp(&name(b)).then(a.from.total_cmp(&b.from)).then(a.to.total_cmp(&b.to))
    });
    let (body, width) = widest_group(spans, |a, b| a.body == b.body);
    let (cell, _) = widest_group(body, |a, b| a.cell == b.cell);
    (widest_group(cell, |a, b| b.from <= a.to + EPSILON).0, width)
}

impl<'a> FlushHit<'a> {
    /// Replaces this hit with the widest contact at its position. Besides its own normal, it tries
    /// those of the mover's flat faces that `accepts` allows.
    #[inline]
    pub fn choose_widest(
        &mut self,
        mover: &Mover<'a>,
        obstacles: &dyn Obstacles<'a>,
        accepts: impl Fn(Vec2) -> bool,
    ) {
        if !(self.is_sole || matches!(self.part, Convex::Circle { .. }) || self.hit.started_inside)
        {
            self.compare_faces(mover, obstacles, accepts);
        }
    }

    #[inline(never)]
    fn compare_faces(
        &mut self,
        mover: &Mover<'a>,
        obstacles: &dyn Obstacles<'a>,
        accepts: impl Fn(Vec2) -> bool,
    ) {
        let (part, own) = (self.part, self.hit.normal);
        let mut buffer = Default::default();
        let hull = Hull::of(&part, &mut buffer);
        let mut widest = EPSILON;
        let mut has_own_face = mover.parts().is_some();
        let mut others = SmallVec::<[Vec2; 2]>::new();
        for vertex in hull.vertices {
            let normal = -hull.pose.rotation.apply(vertex.normal);
            if normal.dot(own) >= SAME_FACE {
                has_own_face = true;
            } else if accepts(normal) {
                others.push(normal.without_negative_zero());
            }
        }
        if has_own_face && !(others.is_empty() && mover.parts().is_none() && self.is_covered()) {
            self.widen(own, &mut widest, mover, obstacles);
        }
        for normal in others {
            self.widen(normal, &mut widest, mover, obstacles);
        }
    }

    /// Whether the piece that was hit touches all of the mover's face, so that none is wider.
    #[inline]
    fn is_covered(&self) -> bool {
        self.manifold().is_some_and(|manifold| manifold.span() == manifold.mover)
    }

    /// Takes the widest contact with this normal, if it is wider than `widest`.
    fn widen(
        &mut self,
        normal: Vec2,
        widest: &mut f64,
        mover: &Mover<'a>,
        obstacles: &dyn Obstacles<'a>,
    ) {
        // Spans on walls run the same way on either side, so that a mirror image ties alike.
        let (position, is_reversed) = (self.position, normal.x > 0.0);
        let mut spans = SmallVec::<[ContactSpan<(Convex, Convex)>; 3]>::new();
        mover.visit_pairs((position, Vec2::ZERO), 0.0, obstacles, |part, body, piece| {
            if piece.one_way.is_none_or(|facing| is_front(normal, facing)) {
                let manifold = Manifold::new(part, position, &piece.convex, normal);
                let (from, to) = manifold.span();
                let (from, to) = if is_reversed { (-to, -from) } else { (from, to) };
                if (-EPSILON..=EPSILON / 2.0).contains(&manifold.gap) && to > from {
                    let (cell, piece) = (piece.cell, (*part, piece.convex));
                    spans.push(ContactSpan { body, cell, from, to, piece });
                }
            }
            1.0
        });
        let (run @ [first, ..], width) = widest_span(&mut spans) else { return };
        if width > *widest + NOISE {
            *widest = width;
            (self.part, self.obstacle) = first.piece;
            // The point is the middle of the whole run, however the shape is cut into pieces.
            let end = run.iter().fold(first.to, |end, span| max(end, span.to));
            let point = touch_point(&self.part.translated(position), &self.obstacle, normal);
            let along = if is_reversed { -normal.perp() } else { normal.perp() };
            self.hit.point = point + along * ((end - first.to) * 0.5);
            (self.hit.body, self.hit.cell, self.hit.normal) = (first.body, first.cell, normal);
            self.is_on_arc = false;
        }
    }
}
