//! Aseprite files and PNG images, as masks and boxes.

use carom::Vec2;
use carom_levels::BoxRole;
use pyo3::prelude::*;

use super::files::{read_file, read_path, with_resolver};
use super::level::LevelWarning;
use crate::combat::BoxSet;
use crate::error::{Error, Result};
use crate::read::{self, Any, integer, named};
use crate::record;
use crate::shape::ShapeOut;
use crate::vec2::Vec2Out;

/// Reads a PNG of any kind, without pygame.
#[pyfunction]
pub fn load_image(path: &Any) -> Result<Image> {
    let (py, path) = (path.py(), read_path(path)?);
    Ok(Image(py.detach(|| carom_levels::Image::load(path))?))
}

/// A decoded PNG, to make masks of.
#[pyclass(frozen, module = "carom")]
pub struct Image(carom_levels::Image);

#[pymethods]
impl Image {
    /// Decodes a PNG that is in memory.
    #[staticmethod]
    fn from_bytes(data: &Any) -> Result<Self> {
        Ok(Self(carom_levels::Image::from_bytes(read::bytes(data, "data")?.as_bytes())?))
    }

    /// Its width in pixels.
    #[getter]
    fn width(&self) -> u32 {
        self.0.width()
    }

    /// Its height in pixels.
    #[getter]
    fn height(&self) -> u32 {
        self.0.height()
    }

    /// The pixels whose alpha is above `threshold`.
    #[pyo3(signature = (threshold = 127))]
    fn mask(&self, #[pyo3(from_py_with = named::threshold)] threshold: u8) -> Result<ShapeOut> {
        Ok(ShapeOut::of(self.0.mask(threshold)?))
    }

    /// The pixels of any colour but `key`, without those that are wholly transparent.
    fn mask_without(&self, key: &Any) -> Result<ShapeOut> {
        Ok(ShapeOut::of(self.0.mask_without(read::color(key, "key")?)?))
    }

    /// A mask for each frame of a sprite sheet, row by row.
    #[pyo3(signature = (size, margin = 0, spacing = 0, threshold = 127))]
    fn frames(
        &self,
        size: &Any,
        #[pyo3(from_py_with = named::margin)] margin: u32,
        #[pyo3(from_py_with = named::spacing)] spacing: u32,
        #[pyo3(from_py_with = named::threshold)] threshold: u8,
    ) -> Result<Vec<ShapeOut>> {
        let size = match read::items(size)?.as_deref() {
            Some([width, height]) => (integer(width, "size")?, integer(height, "size")?),
            _ => integer(size, "size").map(|side| (side, side))?,
        };
        Ok(self.0.frames(size, margin, spacing, threshold)?.into_iter().map(ShapeOut::of).collect())
    }

    fn __repr__(&self) -> String {
        format!("<Image {}x{}>", self.width(), self.height())
    }
}

/// Reads an Aseprite file, or its JSON export with its sheet.
#[pyfunction]
pub fn load_sprite(path: &Any) -> Result<Sprite> {
    let (py, path) = (path.py(), read_path(path)?);
    Ok(Sprite(py.detach(|| carom_levels::Sprite::load(path))?))
}

/// An Aseprite file. Frames count from 0, and coordinates are pixels from its top left corner.
#[pyclass(frozen, module = "carom")]
pub struct Sprite(carom_levels::Sprite);

#[pymethods]
impl Sprite {
    /// `load_sprite` for a file that is in memory. `read` is as in `Level.from_bytes`.
    #[staticmethod]
    #[pyo3(signature = (name, data, read = None))]
    fn from_bytes(name: &Any, data: &Any, read: Option<&Any>) -> Result<Self> {
        let (name, data) = (read::text(name, "name")?, read_file(data, "data")?);
        with_resolver(read, |read| carom_levels::Sprite::from_bytes(&name, &data, read)).map(Self)
    }

    /// This sprite with the slice or layer `name` as a "hitbox", a "hurtbox" or "other".
    fn with_role(&self, name: &Any, role: &Any) -> Result<Self> {
        let word = read::text(role, "role")?;
        let mut roles = [BoxRole::Hitbox, BoxRole::Hurtbox, BoxRole::Other].into_iter();
        let role = roles.find(|role| record::word(role) == *word).ok_or_else(|| {
            Error::value(format_args!("role must be hitbox, hurtbox or other, but is {:?}", &*word))
        })?;
        Ok(Self(self.0.clone().with_role(&read::text(name, "name")?, role)?))
    }

    /// The width of its canvas.
    #[getter]
    fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height of its canvas.
    #[getter]
    fn height(&self) -> u32 {
        self.0.height()
    }

    /// How many frames it has.
    #[getter]
    fn frame_count(&self) -> usize {
        self.0.frame_count()
    }

    /// What was odd about the file, or is not supported.
    #[getter]
    fn warnings(&self) -> Vec<LevelWarning> {
        self.0.warnings().iter().map(LevelWarning::new).collect()
    }

    /// The pixels of a frame's picture, without hidden layers and layers of boxes.
    #[pyo3(signature = (frame = 0, threshold = 127))]
    fn mask(
        &self,
        #[pyo3(from_py_with = named::frame)] frame: usize,
        #[pyo3(from_py_with = named::threshold)] threshold: u8,
    ) -> Result<ShapeOut> {
        Ok(ShapeOut::of(self.0.mask(frame, threshold)?))
    }

    /// The pixels of one layer or group on a frame, hidden or not.
    #[pyo3(signature = (layer, frame = 0, threshold = 127))]
    fn layer_mask(
        &self,
        layer: &Any,
        #[pyo3(from_py_with = named::frame)] frame: usize,
        #[pyo3(from_py_with = named::threshold)] threshold: u8,
    ) -> Result<ShapeOut> {
        Ok(ShapeOut::of(self.0.layer_mask(&read::text(layer, "layer")?, frame, threshold)?))
    }

    /// The boxes on a frame: its slices, and then the patches on its layers of boxes.
    #[pyo3(signature = (frame = 0))]
    fn boxes(&self, #[pyo3(from_py_with = named::frame)] frame: usize) -> Result<Vec<SpriteBox>> {
        let convert = |found: carom_levels::SpriteBox| SpriteBox {
            name: found.name,
            role: record::word(found.role),
            shape: ShapeOut(found.shape),
            pivot: found.pivot.map(Vec2Out),
            text: found.text,
        };
        Ok(self.0.boxes(frame)?.into_iter().map(convert).collect())
    }

    /// One animation for each tag. Without tags, all frames loop under the name "default".
    fn animations(&self) -> Result<Vec<SpriteAnimation>> {
        let convert = |found: carom_levels::SpriteAnimation| SpriteAnimation {
            name: found.name,
            frames: found.frames.iter().map(|it| (it.frame, it.milliseconds)).collect(),
            loops: found.loops,
        };
        Ok(self.0.animations()?.into_iter().map(convert).collect())
    }

    /// Its hitboxes and hurtboxes, with a state for each animation.
    ///
    /// `origin` is the point of the canvas that lies at the body's position.
    #[pyo3(
        signature = (ticks_per_second = 60.0, origin = Vec2::ZERO),
        text_signature = "($self, ticks_per_second=60, origin=(0, 0))"
    )]
    fn box_set(
        &self,
        #[pyo3(from_py_with = named::ticks_per_second)] ticks_per_second: f64,
        #[pyo3(from_py_with = named::origin)] origin: Vec2,
    ) -> Result<BoxSet> {
        Ok(BoxSet(self.0.box_set(ticks_per_second, origin)?))
    }

    fn __repr__(&self) -> String {
        format!("<Sprite {}x{} of {} frames>", self.width(), self.height(), self.frame_count())
    }
}

/// A slice on one frame, or one patch of pixels on a layer of boxes.
#[pyclass(frozen, get_all, module = "carom")]
pub struct SpriteBox {
    /// The name of its slice or layer.
    name: String,
    /// "hitbox", "hurtbox" or "other".
    role: String,
    /// A rect, or a mask for a patch that is no rectangle.
    shape: ShapeOut,
    /// A slice's pivot, or `None`.
    pivot: Option<Vec2Out>,
    /// A slice's user data.
    text: String,
}

#[pymethods]
impl SpriteBox {
    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["name", "role", "shape", "pivot", "text"])
    }
}

/// The frames of a tag, in the order in which they play.
#[pyclass(frozen, get_all, module = "carom")]
pub struct SpriteAnimation {
    /// The tag's name.
    name: String,
    /// Each frame's number, and its duration in milliseconds.
    frames: Vec<(usize, u32)>,
    /// Whether it starts again at its end.
    loops: bool,
}

#[pymethods]
impl SpriteAnimation {
    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        record::repr(slf, &["name", "frames", "loops"])
    }
}
