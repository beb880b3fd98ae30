//! Hitboxes, hurtboxes, and the box sets that animate them.

use std::ffi::c_char;

use carom::{BoxSet, Hitbox, Hurtbox, Rect, Repeat, Value};

use crate::handles::{Kind, Table};
use crate::pointers::{Buffer, INITIALIZED, Out, optional_text, options, text};
use crate::shape::{CaromShape, owned};
use crate::status::{CaromStatus, call};
use crate::types::choose;
use crate::values::{CaromValue, VALUES};

/// A hitbox, which attacks, or a hurtbox, which can be struck.
pub type CaromBox = u64;
/// The boxes of each frame of each state of a fighter.
pub type CaromBoxSet = u64;

#[derive(Clone)]
pub enum AnyBox {
    Hit(Hitbox),
    Hurt(Hurtbox),
}

pub static BOXES: Table<AnyBox> = Table::new(Kind::Box);
pub static BOX_SETS: Table<BoxSet> = Table::new(Kind::BoxSet);

/// How often a hitbox strikes one victim.
#[repr(C)]
pub enum CaromRepeat {
    /// Once in an attack.
    CaromRepeatOnce,
    /// Once for each of the victim's hurtboxes.
    CaromRepeatOncePerPart,
    /// Every `repeat_ticks`.
    CaromRepeatEvery,
}

/// A box's name and data. The fields from `repeat` on are for hitboxes only.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromBoxOptions {
    pub initialized: u32,
    /// Of boxes that meet in one tick, the highest priority counts.
    pub priority: i32,
    /// NULL for the default name.
    pub name: *const c_char,
    /// The game's own, such as the damage; or 0.
    pub data: CaromValue,
    /// A `CaromRepeat`.
    pub repeat: u32,
    pub repeat_ticks: u32,
    /// Hitboxes of one group share the memory of whom they struck.
    pub group: u32,
    /// Whether it clashes with other hitboxes that do.
    pub clashes: bool,
    /// Whether it also covers the way from where it was a tick before.
    pub trail: bool,
    pub reserved: [u64; 4],
}

/// The default options of a box.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_box_options() -> CaromBoxOptions {
    let plain = Hitbox::new(Rect::new(0.0, 0.0, 0.0, 0.0).expect("a point is a valid rect"));
    CaromBoxOptions {
        initialized: INITIALIZED,
        priority: plain.priority(),
        name: std::ptr::null(),
        data: 0,
        repeat: CaromRepeat::CaromRepeatOnce as u32,
        repeat_ticks: 0,
        group: plain.group(),
        clashes: plain.clashes(),
        trail: plain.trail(),
        reserved: [0; _],
    }
}

/// A box of either kind, with the options that both have.
macro_rules! new_box {
    ($kind:ident, $shape:expr, $options:expr) => {{
        let made = $kind::new(owned($shape)?).with_priority($options.priority);
        let made = made.with_data(VALUES.get_optional($options.data)?.unwrap_or(Value::Null));
        optional_text($options.name, "name")?.into_iter().fold(made, $kind::named)
    }};
}

/// A new hitbox, in its body's own coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_hitbox(
    shape: *const CaromShape,
    box_options: *const CaromBoxOptions,
    hitbox: *mut CaromBox,
) -> CaromStatus {
    call(|| {
        let options = options(box_options, carom_default_box_options)?;
        let repeat = choose(
            options.repeat,
            "CaromRepeat",
            [
                (CaromRepeat::CaromRepeatOnce as u32, Repeat::Once),
                (CaromRepeat::CaromRepeatOncePerPart as u32, Repeat::OncePerPart),
                (CaromRepeat::CaromRepeatEvery as u32, Repeat::Every(options.repeat_ticks)),
            ],
        )?;
        let made = new_box!(Hitbox, shape, options).with_repeat(repeat);
        let made =
            made.with_group(options.group).with_clashes(options.clashes).with_trail(options.trail);
        Out::new(hitbox, "hitbox")?.set(BOXES.insert(AnyBox::Hit(made.checked()?))?)
    })
}

/// A new hurtbox, in its body's own coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_hurtbox(
    shape: *const CaromShape,
    box_options: *const CaromBoxOptions,
    hurtbox: *mut CaromBox,
) -> CaromStatus {
    call(|| {
        let options = options(box_options, carom_default_box_options)?;
        let made = new_box!(Hurtbox, shape, options).checked()?;
        Out::new(hurtbox, "hurtbox")?.set(BOXES.insert(AnyBox::Hurt(made))?)
    })
}

/// A new copy of a box's shape, in its body's own coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_box_shape(
    hitbox_or_hurtbox: CaromBox,
    shape: *mut CaromShape,
) -> CaromStatus {
    call(|| {
        Out::new(shape, "shape")?.set(CaromShape::store(match BOXES.get(hitbox_or_hurtbox)? {
            AnyBox::Hit(hitbox) => hitbox.shape().clone(),
            AnyBox::Hurt(hurtbox) => hurtbox.shape().clone(),
        })?)
    })
}

impl AnyBox {
    pub fn describe(&self) -> Value {
        let common = |kind: &str, name: &str, priority: i32, data: &Value| {
            let priority = Value::Int(priority.into());
            vec![
                ("kind", kind.into()),
                ("name", name.into()),
                ("priority", priority),
                ("data", data.clone()),
            ]
        };
        Value::map(match self {
            Self::Hurt(it) => common("hurtbox", it.name(), it.priority(), it.data()),
            Self::Hit(it) => {
                let repeat = match it.repeat() {
                    Repeat::Every(ticks) => Value::Int(ticks.into()),
                    Repeat::OncePerPart => "part".into(),
                    _ => "once".into(),
                };
                let (group, clashes, trail) =
                    (Value::Int(it.group().into()), it.clashes().into(), it.trail().into());
                let own = vec![
                    ("repeat", repeat),
                    ("group", group),
                    ("clashes", clashes),
                    ("trail", trail),
                ];
                [common("hitbox", it.name(), it.priority(), it.data()), own].concat()
            }
        })
    }
}

/// A new box set, from the JSON that the manual describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_box_set_from_json(
    json: *const c_char,
    set: *mut CaromBoxSet,
) -> CaromStatus {
    call(|| Out::new(set, "set")?.set(BOX_SETS.insert(BoxSet::from_json(text(json, "json")?)?)?))
}

/// A new box set, from a value of the same form as that JSON. `carom_describe` gives one back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_box_set_from_value(
    value: CaromValue,
    set: *mut CaromBoxSet,
) -> CaromStatus {
    call(|| Out::new(set, "set")?.set(BOX_SETS.insert(BoxSet::from_value(&VALUES.get(value)?)?)?))
}

/// A box set as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn carom_box_set_to_json(
    set: CaromBoxSet,
    json: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> CaromStatus {
    call(|| Buffer::new(json, capacity, count)?.fill_text(&BOX_SETS.get(set)?.to_json()))
}
