//! Facts about the compilation that the library carries.

use inkwell::AddressSpace;
use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};

use super::CodegenOptions;
use crate::error::{Result, bug};

const INFO_FUNCTION: &str = "omCompilationInfo";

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

    // Each overrides a weak definition of the runtime's with 1.
    let settings =
        [("stickler_thread_limit", options.is_serial), ("stickler_skips_profile", options.skips_profile)];
    for (name, _) in settings.into_iter().filter(|&(_, applies)| applies) {
        let setting = module.add_global(context.i32_type(), None, name);
        setting.set_initializer(&context.i32_type().const_int(1, false));
        setting.set_visibility(GlobalVisibility::Hidden);
    }
    Ok(())
}
