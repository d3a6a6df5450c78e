//! Says where the sizes of a past come from, now that no caller passes it.

use itertools::Itertools;

use super::extension::Extension;
use super::{Side, set_entry};
use crate::error::{Result, invalid, unsupported};
use crate::ir::{DIM_PARAMS, Function, TensorType};
use crate::ops::Shapes;

/// Fixes each dynamic size of the past but its length, or names it as a size of one of the other `inputs`.
pub(super) fn settle(
    function: Function,
    position: usize,
    extension: &Extension,
    inputs: &[usize],
    shapes: &Shapes,
) -> Result<()> {
    let arguments = function.body.arguments();
    let mut ty =
        TensorType::of(arguments[position].ty()).ok_or_else(|| unsupported!("its rank is unknown"))?;
    if let Some(size) = ty.shape[extension.axis] {
        return Err(invalid!("axis {} has the fixed size {size}, so it cannot grow", extension.axis));
    }
    let is_named_by_input =
        |name: &String| inputs.iter().any(|&input| function.dim_names(input).values().contains(name));
    for (axis, size) in extension.rows.iter().enumerate().filter(|&(axis, _)| axis != extension.axis) {
        if ty.shape[axis].is_some() || function.dim_names(position).get(&axis).is_some_and(is_named_by_input)
        {
            continue;
        }
        if let Some(size) = size.fixed() {
            ty.shape[axis] = Some(size);
            continue;
        }
        let axis_of =
            |input: usize| shapes.tensor(arguments[input])?.shape.iter().position(|own| own == size);
        let (input, source) =
            inputs.iter().find_map(|&input| Some((input, axis_of(input)?))).ok_or_else(|| {
                unsupported!(
                    "no input gives the size of its axis {axis}; use --dimParams or --shapeInformation"
                )
            })?;
        let name =
            function.dim_names(input).remove(&source).unwrap_or_else(|| format!("input_{input}_{source}"));
        name_dim(function, input, source, &name);
        name_dim(function, position, axis, &name);
    }
    arguments[position].set_type(ty.ty(function.op.context()));
    Ok(())
}

fn name_dim(function: Function, argument: usize, axis: usize, name: &str) {
    let mut names = function.dim_names(argument);
    names.insert(axis, name.to_owned());
    let text = names.iter().map(|(axis, name)| format!("{axis}:{name}")).join(",");
    set_entry(function, Side::Argument(argument), DIM_PARAMS, function.op.context().text(&text));
}
