//! Objects, and the templates and tilesets that they refer to.

use std::cell::OnceCell;
use std::rc::Rc;

use carom::Vec2;

use super::projection::Projection;
use super::tileset::{CollisionShape, ID_BITS, Tileset, Tilesets};
use super::{Reader, label};
use crate::affine::Affine;
use crate::editor_shape::EditorShape;
use crate::error::{Error, Result, Within};
use crate::files::join;
use crate::image::png_size;
use crate::raw::{EditorId, Item, Label, Placement};
use crate::tree::Value;

const SHAPE_KEYS: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

pub struct Template {
    path: String,
    root: Value,
    label: Label,
    /// Read on first use, and never for a tile's collision shapes, so references cannot go round.
    tilesets: OnceCell<Tilesets>,
}

/// An object with its template's values filled in.
struct ResolvedObject {
    label: Label,
    figure: EditorShape,
    size: Vec2,
    position: Vec2,
    angle: f64,
    is_text: bool,
    template: Option<Rc<Template>>,
}

pub fn describe(object: &Value) -> String {
    match (object.name("id"), object.name("name")) {
        (id, name) if name.is_empty() => format!("object {id}").trim_end().to_owned(),
        (id, name) => format!("object {id} ({name:?})"),
    }
}

impl Reader<'_, '_> {
    /// The tilesets in a list from the file at `path`.
    pub(super) fn tileset_list(&mut self, nodes: &[Value], path: &str) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for node in nodes {
            let tileset = match node.text("source") {
                "" => {
                    let name = || format!("tileset {:?}", node.name("name"));
                    Rc::new(self.parse_tileset(node, path).within(name)?)
                }
                // Tiled keeps the tiles of its automapping rules inside itself.
                source if source.starts_with(":/") || source.starts_with("qrc:") => Rc::default(),
                source => self.external_tileset(join(path, source)).within(|| "tileset")?,
            };
            tilesets.by_first_id.insert(node.whole_or("firstgid", 1)?, tileset);
        }
        Ok(tilesets)
    }

    fn external_tileset(&mut self, path: String) -> Result<Rc<Tileset>> {
        if let Some(tileset) = self.tilesets.get(&path) {
            return Ok(tileset.clone());
        }
        let root = self.files.tree(&path)?;
        if root.has("source") {
            return Err(Error::invalid(format_args!("{path} refers to a further tileset file")));
        }
        if root.text("type") != "tileset" && (root.has("type") || !root.has("tilewidth")) {
            return Err(Error::invalid(format_args!("{path} is not a tileset")));
        }
        let tileset = Rc::new(self.parse_tileset(&root, &path).within(|| &path)?);
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    fn parse_tileset(&mut self, node: &Value, path: &str) -> Result<Tileset> {
        let mut tileset = Tileset::parse(node, |object, projection| {
            let merged = self.merge(object, path).within(|| describe(object))?;
            let view = flat(projection)
                .then(Affine::turn(merged.angle))
                .shifted(projection.objects.point(merged.position));
            Ok(CollisionShape { figure: merged.figure, view, label: Rc::new(merged.label) })
        })?;
        tileset.measure_images(|image| {
            let (width, height) = png_size(&self.files.bytes(&join(path, image)).ok()?)?;
            Some(Vec2::new(width.into(), height.into()))
        });
        Ok(tileset)
    }

    fn template(&mut self, path: String) -> Result<Rc<Template>> {
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let root = self.files.tree(&path)?;
        if !root.has("object") {
            return Err(Error::invalid(format_args!("{path} is not a template")));
        }
        if root.get("object").has("template") {
            return Err(Error::invalid(format_args!("{path} refers to a further template")));
        }
        let label = label::of_thing(root.get("object")).within(|| &path)?;
        let template =
            Rc::new(Template { path: path.clone(), root, label, tilesets: OnceCell::new() });
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    fn merge(&mut self, object: &Value, path: &str) -> Result<ResolvedObject> {
        if !matches!(object, Value::Map(_)) {
            return Err(object.refuse("an object", "a record"));
        }
        let mut label = label::of_thing(object)?;
        let template = match object.text("template") {
            "" => None,
            source => Some(self.template(join(path, source)).within(|| "template")?),
        };
        if let Some(template) = &template {
            self.raw.details.spend(template.label.weight())?;
            label.inherit(&template.label);
        }
        let base = template.as_ref().map_or(&Value::Null, |template| template.root.get("object"));
        let size = base.vector_or("width", "height", Vec2::ZERO)?;
        let size = match object.vector_or("width", "height", size)? {
            Vec2::ZERO => size,
            own => own,
        };
        let shape_of = |node: &Value| {
            SHAPE_KEYS.into_iter().find(|key| node.has(key) && node.flag(key) != Some(false))
        };
        let source = if shape_of(object).is_some() { object } else { base };
        let points = |key| {
            let point = |at: &Value| Ok(Vec2::new(at.number("x")?, at.number("y")?));
            source.list(key)?.iter().map(point).collect::<Result<Vec<_>>>().within(|| key)
        };
        let figure = match shape_of(source) {
            Some(key @ "polygon") => EditorShape::Polygon(points(key)?),
            Some(key @ "polyline") => EditorShape::Polyline(points(key)?),
            Some("point") => EditorShape::Box(Vec2::ZERO),
            Some("ellipse") if size != Vec2::ZERO => EditorShape::Ellipse(size),
            Some("capsule") if size != Vec2::ZERO => EditorShape::Capsule(size),
            _ => EditorShape::Box(size),
        };
        self.raw.details.spend(figure.points().len() as u64)?;
        let degrees = object.number_or("rotation", base.number_or("rotation", 0.0)?)?;
        Ok(ResolvedObject {
            label,
            figure,
            size,
            position: object.vector_or("x", "y", Vec2::ZERO)?,
            angle: (degrees % 360.0).to_radians(),
            is_text: shape_of(source) == Some("text"),
            template,
        })
    }

    /// An object of the layer `layer`, which is drawn from `origin`.
    pub(super) fn object(
        &mut self,
        object: &Value,
        map: &MapContext<'_>,
        layer: &str,
        origin: Vec2,
    ) -> Result<Item> {
        let ResolvedObject { mut label, figure, size, position, angle, is_text, template } =
            self.merge(object, map.path)?;
        let position = (origin + map.projection.objects.point(position)).checked("its position")?;
        let pose = Affine::turn(angle).shifted(position);
        let mut place =
            Placement { id: object.name("id"), position, angle, ..Placement::default() };
        let id = place.id.parse().ok().map(EditorId::bare);
        let (global_id, tilesets) = match &template {
            Some(template) if !object.has("gid") => {
                (template.root.get("object").whole_or("gid", 0)?, self.tilesets_of(template)?)
            }
            _ => (object.whole_or("gid", 0)?, &map.tilesets),
        };
        if global_id & ID_BITS != 0 {
            let tile = tilesets.tile(global_id, &map.projection, position, self.raw);
            let or_natural = |side: f64, natural| if side == 0.0 { natural } else { side };
            let size =
                Vec2::new(or_natural(size.x, tile.size().x), or_natural(size.y, tile.size().y));
            let item = tile.as_object(size, pose, self.raw)?;
            label.inherit(&item.label);
            return Ok(Item { label: Rc::new(label), id, place, ..item });
        }
        // Text stands upright on any map.
        let view = if is_text { Affine::IDENTITY } else { flat(&map.projection) };
        let what = || format!("layer {layer:?}: {}", describe(object));
        let pieces = self.raw.draw(&figure, view, pose, what)?;
        place.points = figure.points().iter().map(|point| view.then(pose).point(*point)).collect();
        place.marker = is_text || matches!(figure, EditorShape::Box(Vec2::ZERO));
        Ok(Item { id, place, ..Item::new(Rc::new(label), pieces) })
    }

    fn tilesets_of<'t>(&mut self, template: &'t Template) -> Result<&'t Tilesets> {
        if let Some(tilesets) = template.tilesets.get() {
            return Ok(tilesets);
        }
        let node = template.root.get("tileset");
        let nodes = if template.root.has("tileset") { std::slice::from_ref(node) } else { &[] };
        let tilesets = self.tileset_list(nodes, &template.path).within(|| &template.path)?;
        Ok(template.tilesets.get_or_init(|| tilesets))
    }
}

/// What all layers of one map share.
pub struct MapContext<'a> {
    pub root: &'a Value,
    pub path: &'a str,
    pub projection: Projection,
    pub tilesets: Tilesets,
}

/// How a projection distorts an object about its position.
fn flat(projection: &Projection) -> Affine {
    Affine::linear(projection.objects.x, projection.objects.y)
}
