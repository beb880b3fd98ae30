//! Debug drawing: outlines for any renderer, and SVG.

use std::ffi::c_char;

use carom::{Drawing, Role};

use crate::handles::{Kind, Table};
use crate::pointers::{Buffer, Out, read, slice, text};
use crate::shape::{CaromShape, ShapeArg};
use crate::state::{WORLDS, with_body};
use crate::status::{CaromStatus, Result, call};
use crate::types::{CaromBody, CaromRect, CaromVec2, CaromWorld};

/// A growing list of coloured lines that show what collision sees.
pub type CaromDrawing = u64;

pub static DRAWINGS: Table<Drawing> = Table::new(Kind::Drawing);

/// What a line of a drawing shows.
#[repr(C)]
pub enum CaromRole {
    CaromRolePlain,
    CaromRoleSolid,
    CaromRoleActor,
    CaromRoleOneWay,
    CaromRoleHitbox,
    CaromRoleHurtbox,
    CaromRoleContact,
    CaromRoleNormal,
    CaromRoleShape,
    CaromRolePath,
}

impl From<Role> for CaromRole {
    fn from(role: Role) -> Self {
        match role {
            Role::Plain => Self::CaromRolePlain,
            Role::Solid => Self::CaromRoleSolid,
            Role::Actor => Self::CaromRoleActor,
            Role::OneWay => Self::CaromRoleOneWay,
            Role::Hitbox => Self::CaromRoleHitbox,
            Role::Hurtbox => Self::CaromRoleHurtbox,
            Role::Contact => Self::CaromRoleContact,
            Role::Normal => Self::CaromRoleNormal,
            Role::Path => Self::CaromRolePath,
            _ => Self::CaromRoleShape,
        }
    }
}

/// A straight line of a drawing.
#[repr(C)]
pub struct CaromLine {
    pub a: CaromVec2,
    pub b: CaromVec2,
    /// 0xRRGGBB.
    pub color: u32,
    pub role: CaromRole,
}

fn add(drawing: CaromDrawing, draw: impl FnOnce(&mut Drawing) -> &mut Drawing) -> Result {
    DRAWINGS.with(drawing, |drawing| {
        draw(drawing);
        Ok(())
    })
}

/// An empty drawing. It leaves out what is beyond `view`, unless that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_drawing(
    view: *const CaromRect,
    drawing: *mut CaromDrawing,
) -> CaromStatus {
    call(|| {
        let view = read(view, "view").ok().map(CaromRect::checked).transpose()?;
        Out::new(drawing, "drawing")?
            .set(DRAWINGS.insert(view.map_or_else(Drawing::new, Drawing::within))?)
    })
}

/// Sets how large the marks of later contacts and one-way arrows are.
#[unsafe(no_mangle)]
pub extern "C" fn carom_drawing_set_mark_size(drawing: CaromDrawing, size: f64) -> CaromStatus {
    call(|| DRAWINGS.with(drawing, |drawing| Ok(drawing.mark_size(size).map(drop)?)))
}

/// Adds every body of a world, with its hitboxes and hurtboxes.
#[unsafe(no_mangle)]
pub extern "C" fn carom_draw_world(drawing: CaromDrawing, world: CaromWorld) -> CaromStatus {
    call(|| WORLDS.with(world, |state| add(drawing, |it| it.world(&state.world))))
}

/// Adds the contact of each pair of bodies that overlap.
#[unsafe(no_mangle)]
pub extern "C" fn carom_draw_overlaps(drawing: CaromDrawing, world: CaromWorld) -> CaromStatus {
    call(|| WORLDS.with(world, |state| add(drawing, |it| it.overlaps(&state.world))))
}

/// Adds one body.
#[unsafe(no_mangle)]
pub extern "C" fn carom_draw_body(
    drawing: CaromDrawing,
    world: CaromWorld,
    body: CaromBody,
) -> CaromStatus {
    call(|| {
        with_body(world, body, |state, body| {
            let body = state.world.body(body)?;
            add(drawing, |it| it.body(body))
        })
    })
}

/// Adds a shape. The SVG shows its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_draw_shape(
    drawing: CaromDrawing,
    shape: *const CaromShape,
    name: *const c_char,
) -> CaromStatus {
    call(|| {
        let (shape, name) = (ShapeArg::read(shape, "shape")?, text(name, "name")?);
        let shape = shape.placed()?;
        add(drawing, |it| it.shape(&shape, name))
    })
}

/// Adds a line through some points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_draw_path(
    drawing: CaromDrawing,
    points: *const CaromVec2,
    count: usize,
) -> CaromStatus {
    call(|| {
        let points = slice(points, count, "points")?;
        add(drawing, |it| it.path(points.iter().copied()))
    })
}

/// Adds the point and normal of a hit, a contact or an event.
#[unsafe(no_mangle)]
pub extern "C" fn carom_draw_mark(
    drawing: CaromDrawing,
    x: f64,
    y: f64,
    normal_x: f64,
    normal_y: f64,
) -> CaromStatus {
    call(|| add(drawing, |it| it.mark((x, y), (normal_x, normal_y))))
}

/// Adds text, which only the SVG shows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_draw_label(
    drawing: CaromDrawing,
    x: f64,
    y: f64,
    label: *const c_char,
) -> CaromStatus {
    call(|| {
        let label = text(label, "label")?;
        add(drawing, |it| it.label((x, y), label))
    })
}

/// Every line of a drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_drawing_lines(
    drawing: CaromDrawing,
    lines: *mut CaromLine,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        DRAWINGS.with(drawing, |drawing| {
            let all = drawing.outlines().flat_map(|outline| {
                let ([red, green, blue], role) = (outline.color(), outline.role());
                let color = u32::from_be_bytes([0, red, green, blue]);
                outline.lines().map(move |(a, b)| CaromLine {
                    a: a.into(),
                    b: b.into(),
                    color,
                    role: role.into(),
                })
            });
            Buffer::new(lines, capacity, count)?.fill(all.collect::<Vec<_>>().into_iter())
        })
    })
}

/// The box around all of a drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_drawing_bounds(
    drawing: CaromDrawing,
    bounds: *mut CaromRect,
) -> CaromStatus {
    call(|| Out::new(bounds, "bounds")?.set(DRAWINGS.with(drawing, |it| Ok(it.bounds().into()))?))
}

/// A drawing as an SVG document.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_drawing_to_svg(
    drawing: CaromDrawing,
    svg: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| {
        Buffer::new(svg, capacity, count)?.fill_text(&DRAWINGS.with(drawing, |it| Ok(it.to_svg()))?)
    })
}
