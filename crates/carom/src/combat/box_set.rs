//! Boxes for each frame of each of a character's states.

use std::sync::Arc;

use super::{Hitbox, Hurtbox, in_order, repeated, within};
use crate::digest::Digest;
use crate::error::{Error, Result};

/// The boxes of one picture of an animation, and how long it lasts.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Frame {
    ticks: u32,
    hitboxes: Vec<Hitbox>,
    hurtboxes: Vec<Hurtbox>,
}

impl Frame {
    /// A frame with no boxes that lasts `ticks` calls of `end_frame`, which must be 1 or more.
    pub fn new(ticks: u32) -> Self {
        Self { ticks, hitboxes: Vec::new(), hurtboxes: Vec::new() }
    }

    /// This frame with one more hitbox. A bare shape will do.
    pub fn hitbox(mut self, hitbox: impl Into<Hitbox>) -> Self {
        self.hitboxes.push(hitbox.into());
        self
    }

    /// This frame with one more hurtbox. A bare shape will do.
    pub fn hurtbox(mut self, hurtbox: impl Into<Hurtbox>) -> Self {
        self.hurtboxes.push(hurtbox.into());
        self
    }

    /// How long it lasts.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Its hitboxes.
    pub fn hitboxes(&self) -> &[Hitbox] {
        &self.hitboxes
    }

    /// Its hurtboxes.
    pub fn hurtboxes(&self) -> &[Hurtbox] {
        &self.hurtboxes
    }

    fn check(&self) -> Result<()> {
        if self.ticks == 0 {
            return Err(Error::invalid("ticks must be 1 or more, but is 0"));
        }
        self.hitboxes.iter().try_for_each(|hitbox| hitbox.clone().checked().map(drop))?;
        self.hurtboxes.iter().try_for_each(|hurtbox| hurtbox.clone().checked().map(drop))
    }

    fn digest(&self, digest: Digest) -> Digest {
        let digest = digest.word(self.ticks.into()).word(self.hitboxes.len() as u64);
        let digest = self.hitboxes.iter().fold(digest, |digest, hitbox| hitbox.digest(digest));
        let digest = digest.word(self.hurtboxes.len() as u64);
        self.hurtboxes.iter().fold(digest, |digest, hurtbox| hurtbox.digest(digest))
    }
}

/// The frames of one state, such as running or punching.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Animation {
    name: String,
    frames: Vec<Frame>,
    /// The state that follows: its own name if it loops.
    next: Option<String>,
}

impl Animation {
    /// A state that plays its frames once and stays on the last. It needs one frame or more.
    pub fn new(name: impl Into<String>, frames: impl IntoIterator<Item = Frame>) -> Self {
        Self { name: name.into(), frames: frames.into_iter().collect(), next: None }
    }

    /// This state, starting again after its last frame.
    pub fn looping(self) -> Self {
        Self { next: Some(self.name.clone()), ..self }
    }

    /// This state, giving way to `state` after its last frame.
    pub fn then(self, state: impl Into<String>) -> Self {
        Self { next: Some(state.into()), ..self }
    }

    /// The state's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its frames.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Whether it starts again after its last frame.
    pub fn loops(&self) -> bool {
        self.next.as_ref() == Some(&self.name)
    }

    /// The other state that follows it.
    pub fn next(&self) -> Option<&str> {
        self.next.as_deref().filter(|_| !self.loops())
    }

    fn check(&self) -> Result<()> {
        if self.frames.is_empty() {
            return Err(Error::invalid("it has no frames"));
        }
        self.frames.iter().enumerate().try_for_each(|(index, frame)| {
            frame.check().map_err(|error| within(format_args!("frame {index}"), error))
        })
    }

    fn digest(&self, digest: Digest) -> Digest {
        let digest = digest.text(&self.name).optional_text(self.next.as_deref());
        let digest = digest.word(self.frames.len() as u64);
        self.frames.iter().fold(digest, |digest, frame| frame.digest(digest))
    }
}

/// A character's boxes for every frame of every state. It is immutable, and a clone is cheap.
///
/// ```
/// use carom::{Animation, BoxSet, Frame, Rect};
///
/// let (trunk, fist) = (Rect::new(-8.0, -32.0, 16.0, 32.0)?, Rect::new(8.0, -26.0, 18.0, 6.0)?);
/// let stand = |ticks| Frame::new(ticks).hurtbox(trunk);
/// let boxer = BoxSet::new([
///     Animation::new("idle", [stand(1)]).looping(),
///     Animation::new("jab", [stand(4), stand(3).hitbox(fist), stand(8)]).then("idle"),
/// ])?;
/// assert_eq!(boxer.state("jab")?.frames().len(), 3);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("frame_data"))]
pub struct BoxSet(Arc<BoxSetData>);

#[derive(Debug, PartialEq)]
struct BoxSetData {
    hash: u64,
    states: Vec<Animation>,
    /// The states' places, in the order of their names.
    by_name: Vec<usize>,
}

impl BoxSet {
    /// A set of one state or more, each with a name of its own. A fighter begins in the first.
    pub fn new(states: impl IntoIterator<Item = Animation>) -> Result<Self> {
        Self::of(states.into_iter().collect())
    }

    fn of(states: Vec<Animation>) -> Result<Self> {
        if states.is_empty() {
            return Err(Error::invalid("a box set needs one state or more"));
        }
        if let Some(name) = repeated(states.iter().map(Animation::name)) {
            return Err(Error::invalid(format_args!("two states are named {name:?}")));
        }
        let place =
            |state: &Animation, error| within(format_args!("state {:?}", state.name), error);
        for state in &states {
            state.check().map_err(|error| place(state, error))?;
        }
        let hash = states.iter().fold(Digest::START, |digest, state| state.digest(digest)).0;
        let by_name = in_order(&states.iter().map(Animation::name).collect::<Vec<_>>());
        let set = Self(Arc::new(BoxSetData { hash, states, by_name }));
        for state in set.states() {
            if let Some(next) = state.next() {
                set.find(next).map_err(|error| place(state, error))?;
            }
        }
        Ok(set)
    }

    /// Its states, in the order given.
    pub fn states(&self) -> &[Animation] {
        &self.0.states
    }

    /// The state of this name, or an error that lists those there are.
    pub fn state(&self, name: &str) -> Result<&Animation> {
        Ok(&self.states()[self.find(name)?])
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize> {
        let BoxSetData { states, by_name, .. } = &*self.0;
        let found = by_name.binary_search_by_key(&name, |&index| states[index].name());
        found.map(|place| by_name[place]).map_err(|_| {
            let names: Vec<&str> = states.iter().map(Animation::name).collect();
            Error::invalid(format_args!("there is no state {name:?}; the states are {names:?}"))
        })
    }

    /// Equal for equal sets, on every target.
    pub(crate) fn content_hash(&self) -> u64 {
        self.0.hash
    }
}
