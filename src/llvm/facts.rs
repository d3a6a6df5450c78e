//! Facts about the compilation that the library carries.

use inkwell::AddressSpace;
use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};

use super::CodegenOptions;
use crate::error::{Result, bug};

const INFO_FUNCTION: &str = "omCompilationInfo";
/// Overrides the runtime's weak definition.
const THREAD_LIMIT: &str = "stickler_thread_limit";

pub(super) fn add(module: &Module<'_>, options: &CodegenOptions<'_>) -> Result<()> {
    let context = module.get_context();
    let text = context.const_string(options.description.as_bytes(), true);
    let description = module.add_global(text.get_type(), None, "compilation_info");
    description.set_initializer(&text);
    description.set_constant(true);
    description.set_linkage(Linkage::Private);

    let tagged = options.tag.map(|tag| format!("{INFO_FUNCTION}_{tag}"));
    let builder = context.create_builder();
    for name in [INFO_FUNCTION].into_iter().chain(tagged.as_deref()) {
        let ty = context.ptr_type(AddressSpace::default()).fn_type(&[], false);
        builder.position_at_end(context.append_basic_block(module.add_function(name, ty, None), ""));
        builder.build_return(Some(&description.as_pointer_value())).map_err(|error| bug!("{error}"))?;
    }

    if options.is_serial {
        let limit = module.add_global(context.i32_type(), None, THREAD_LIMIT);
        limit.set_initializer(&context.i32_type().const_int(1, false));
        limit.set_visibility(GlobalVisibility::Hidden);
    }
    Ok(())
}
