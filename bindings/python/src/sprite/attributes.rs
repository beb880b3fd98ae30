//! Reading a sprite's attribute only where that runs none of the game's code.

use std::ffi::{c_int, c_void};

use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use pyo3::{ffi, intern};
use smallvec::SmallVec;

use crate::read::Any;

type Name<'py> = Bound<'py, PyString>;

/// One attribute, and what has been learned in this call of the classes that have it.
pub struct Attribute<'py> {
    name: Name<'py>,
    /// For each class, the name to read, or `None` if reading is not safe.
    classes: SmallVec<[(Bound<'py, PyType>, Option<Name<'py>>); 4]>,
}

impl<'py> Attribute<'py> {
    pub fn new(name: &Name<'py>) -> Self {
        Self { name: name.clone(), classes: SmallVec::new() }
    }

    /// `None` if reading is not safe, and `Some(None)` if the sprite has no such attribute.
    #[inline]
    pub fn read(&mut self, sprite: &Any<'py>, properties: &Py<PyDict>) -> Option<Option<Any<'py>>> {
        let class = sprite.get_type_ptr();
        let known = self.classes.iter().position(|(known, _)| known.as_type_ptr() == class);
        let known = known.unwrap_or_else(|| {
            let name = self.name_to_read(&sprite.get_type(), properties.bind(sprite.py()));
            self.classes.push((sprite.get_type(), name.ok().flatten()));
            self.classes.len() - 1
        });
        match sprite.getattr(self.classes[known].1.as_ref()?) {
            Ok(value) => Some(Some(value)),
            Err(error) => error.is_instance_of::<PyAttributeError>(sprite.py()).then_some(None),
        }
    }

    /// Sets an attribute that [`read`](Self::read) found missing, if that runs none of the game's code.
    pub fn write(&self, sprite: &Any<'py>, value: &Any<'py>) -> Option<()> {
        has_slot_of_object(&sprite.get_type(), ffi::Py_tp_setattro).then_some(())?;
        sprite.setattr(&self.name, value).ok()
    }

    fn name_to_read(
        &self,
        class: &Bound<'py, PyType>,
        properties: &Bound<'py, PyDict>,
    ) -> PyResult<Option<Name<'py>>> {
        let py = class.py();
        if !has_slot_of_object(class, ffi::Py_tp_getattro) {
            return Ok(None);
        }
        for base in class.getattr(intern!(py, "__mro__"))?.cast_into::<PyTuple>()? {
            let members = base.getattr(intern!(py, "__dict__"))?;
            if !members.contains(&self.name)? {
                continue;
            }
            let member = members.get_item(&self.name)?;
            let is_slot = member.get_type_ptr() == &raw mut ffi::PyMemberDescr_Type;
            if is_slot || slot(&member.get_type(), ffi::Py_tp_descr_get).is_null() {
                break;
            }
            let builtins = properties.iter().find(|(property, _)| property.is(&member));
            return Ok(builtins.and_then(|(_, stored)| stored.cast_into().ok()));
        }
        Ok(Some(self.name.clone()))
    }
}

fn has_slot_of_object(class: &Bound<PyType>, number: c_int) -> bool {
    slot(class, number) == slot(&class.py().get_type::<PyAny>(), number)
}

fn slot(class: &Bound<PyType>, number: c_int) -> *mut c_void {
    // SAFETY: since Python 3.10 this takes any type, and the numbers given here are valid.
    unsafe { ffi::PyType_GetSlot(class.as_type_ptr(), number) }
}
