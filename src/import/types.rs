//! Declared types, and the names of their dims.

use itertools::Itertools;

use super::VALUE_NAME;
use super::proto::{TypeProto, ValueInfoProto};
use crate::ffi::{Attribute, Context, Type};
use crate::ir::{DIM_PARAMS, Element};

/// Element types that are imported as opaque types, since we cannot compute with them, by ONNX number.
const OTHER_ELEMENTS: [(i64, &str); 2] = [(14, "Complex64"), (15, "Complex128")];

/// What exporters write for a dim with no name. Two such dims need not be equal.
const NO_NAMES: [&str; 4] = ["", "?", "None", "-1"];

pub(super) fn element_type(context: Context, number: i64) -> Type {
    match (Element::from_onnx(number), OTHER_ELEMENTS.iter().find(|row| row.0 == number)) {
        (Some(element), _) => element.ty(context),
        (None, Some((_, name))) => context.opaque_type("onnx", name),
        (None, None) => context.opaque_type("onnx", &format!("Element{}", number as u64)),
    }
}

/// `None` if the declaration is empty, or has no element type.
pub(super) fn declared(context: Context, ty: &TypeProto) -> Option<Type> {
    let Some(tensor) = &ty.tensor else {
        let others =
            [(ty.sequence, "Seq"), (ty.map, "Map"), (ty.optional, "Opt"), (ty.sparse_tensor, "Sparse")];
        return others
            .iter()
            .find(|other| other.0.is_some())
            .map(|other| context.opaque_type("onnx", other.1));
    };
    let element = (tensor.element != 0).then(|| element_type(context, tensor.element.into()))?;
    Some(match &tensor.shape {
        Some(shape) => element.tensor(shape.dims.iter().map(|dim| dim.size.filter(|&size| size >= 0))),
        None => element.unranked_tensor(),
    })
}

/// The attributes of a function's argument or result.
pub(super) fn value_attributes(context: Context, info: &ValueInfoProto) -> Attribute {
    let shape = info.ty.as_ref().and_then(|ty| ty.tensor.as_ref()?.shape.as_ref());
    let dims = shape.into_iter().flat_map(|shape| shape.dims.iter().enumerate());
    let named = dims.filter(|(_, dim)| !NO_NAMES.contains(&dim.name.as_str()));
    // Commas separate the entries, so those in a name are escaped. So is `%`, to keep names distinct.
    let params =
        dim_params(named.map(|(axis, dim)| (axis, dim.name.replace('%', "%25").replace(',', "%2C"))));
    let mut entries = vec![(VALUE_NAME, context.text(&info.name))];
    entries.extend(params.map(|params| (DIM_PARAMS, context.text(&params))));
    context.dictionary(&entries)
}

/// The value of `onnx.dim_params`, such as `0:batch,1:seq`, or `None` if there are no names.
pub(super) fn dim_params(names: impl IntoIterator<Item = (usize, String)>) -> Option<String> {
    Some(names.into_iter().map(|(axis, name)| format!("{axis}:{name}")).join(","))
        .filter(|text| !text.is_empty())
}
