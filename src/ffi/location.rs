//! Locations, which also carry the names of nodes, and the diagnostics emitted at them.

use std::iter::successors;

use melior::ir::{self, AttributeLike};
use mlir_sys::{MlirLocation, MlirStringRef, mlirEmitError};

use super::{Attribute, Context, Location, string_ref, text_of};
use crate::source::{FilePosition, SavedLocation};

// melior can handle diagnostics but not emit them, and the C API emits only errors.
unsafe extern "C" {
    fn sticklerEmitWarning(location: MlirLocation, message: MlirStringRef);
    fn sticklerEmitRemark(location: MlirLocation, message: MlirStringRef);
}

const FORMER_NAME: &str = "named in the model: ";
const SCOPE_NAME: &str = "named by scopes: ";

impl Context {
    pub fn unknown_location(self) -> Location {
        Location::of(ir::Location::unknown(self.view()))
    }

    pub(super) fn restore(self, saved: &SavedLocation) -> Location {
        let place = saved.position.as_ref().map_or(self.unknown_location(), |position| {
            Location::of(ir::Location::new(self.view(), &position.file, position.line, position.column))
        });
        saved.name.as_ref().map_or(place, |name| place.named(name))
    }
}

impl Location {
    pub fn context(self) -> Context {
        Context::of(self.view().context())
    }

    /// This location, labelled with the name of the node that it belongs to.
    pub fn named(self, name: &str) -> Location {
        Location::of(ir::Location::name(self.context().view(), name, self.view()))
    }

    pub fn name(self) -> Option<String> {
        self.view().is_name().then(|| text_of(self.view().name_value().as_string_ref()))
    }

    /// As `named`, for a node that the model calls `given`, which may be empty.
    pub fn renamed(self, given: &str, name: &str) -> Location {
        if given == name { self } else { self.named(&format!("{FORMER_NAME}{given}")) }.named(name)
    }

    /// What the model calls a node that was `renamed` to something else.
    pub fn former_name(self) -> Option<String> {
        self.unnamed()?.name()?.strip_prefix(FORMER_NAME).map(str::to_owned)
    }

    /// Remembers what `--node-names=scopes` would call a node. Give the result the node's name.
    pub fn with_scope_name(self, name: Option<&str>) -> Location {
        name.map_or(self, |name| self.named(&format!("{SCOPE_NAME}{name}")))
    }

    pub fn scope_name(self) -> Option<String> {
        let mut labels = successors(self.unnamed(), |location| location.unnamed()).filter_map(Location::name);
        labels.find_map(|label| label.strip_prefix(SCOPE_NAME).map(str::to_owned))
    }

    /// The location that `named` was called on.
    fn unnamed(self) -> Option<Location> {
        self.view().is_name().then(|| Location::of(self.view().name_child_location()))
    }

    /// One location for an op that does the work of several. There must be at least one.
    pub fn fused(locations: &[Location]) -> Location {
        let views: Vec<_> = locations.iter().map(Location::view).collect();
        let no_metadata = Attribute(mlir_sys::MlirAttribute { ptr: std::ptr::null() });
        Location::of(ir::Location::fused(locations[0].context().view(), &views, no_metadata.view()))
    }

    /// A location that remembers what the model calls a node's results. Give it the node's name.
    pub fn of_results(context: Context, names: &[String]) -> Location {
        let names: Vec<_> = names.iter().map(|name| context.text(name)).collect();
        Location::of(ir::Location::fused(context.view(), &[], context.array(&names).view()))
    }

    /// One of the names given to `of_results`.
    pub fn result_name(self, position: usize) -> Option<String> {
        let inner = successors(self.unnamed(), |location| location.unnamed()).last()?;
        let names = inner.view().is_fused().then(|| inner.view().fused_metadata())?;
        Attribute::unless_null(names.to_raw())?.as_array()?.get(position)?.as_text()
    }

    pub fn error(self, message: &str) {
        let terminated = message.replace('\0', "\\0") + "\0";
        // SAFETY: live handles, and the text ends in its only NUL.
        unsafe { mlirEmitError(self.0, terminated.as_ptr().cast()) }
    }

    pub fn warning(self, message: &str) {
        // SAFETY: live handles.
        unsafe { sticklerEmitWarning(self.0, string_ref(message)) }
    }

    pub fn remark(self, message: &str) {
        // SAFETY: live handles.
        unsafe { sticklerEmitRemark(self.0, string_ref(message)) }
    }

    /// `file:line:column: `, or nothing for a location that is not in a file.
    pub fn prefix(self) -> String {
        SavedLocation::from(self).prefix()
    }
}

impl From<Location> for SavedLocation {
    fn from(location: Location) -> Self {
        let innermost = successors(Some(location.view()), |&location| first_inside(location)).last();
        let position = innermost.filter(ir::Location::is_file_line_col_range).map(|found| FilePosition {
            file: text_of(found.file_line_col_range_filename().as_string_ref()),
            line: found.file_line_col_range_start_line(),
            column: found.file_line_col_range_start_column(),
        });
        Self { name: location.name().map(String::into_boxed_str), position: position.map(Box::new) }
    }
}

/// The first of the locations that a named, fused or call-site location is made of.
fn first_inside(location: ir::Location<'_>) -> Option<ir::Location<'_>> {
    if location.is_name() {
        Some(location.name_child_location())
    } else if location.is_call_site() {
        Some(location.call_site_callee())
    } else {
        (location.is_fused() && location.fused_num_locations() > 0).then(|| location.fused_location(0))
    }
}
