//! `strip-to-model`: leaves only what goes into a model's library.

use itertools::Itertools;

use crate::error::{Result, invalid};
use crate::ffi::{Op, PassRecord};
use crate::ir::{Builder, ENTRY_POINT, SymbolTable, children, is_compiled, modules};

pub(crate) static PASS: PassRecord = PassRecord {
    name: "strip-to-model",
    summary: "Erases all that the entry points of a compiled model do not need; only `stickler compile` runs it",
    options: &[],
    run: |module, _| strip(module),
};

/// How the symbols that clients or the runtime look up begin.
const EXPORTED: [&str; 3] = [ENTRY_POINT, "om", "stickler"];

fn strip(top: Op) -> Result<()> {
    let model = match modules(top).into_iter().filter(|&module| is_compiled(module)).collect_vec()[..] {
        [model] => model,
        [] => return Err(invalid!("there is no {ENTRY_POINT}; run convert-linalg-to-kernels first")),
        ref several => {
            return Err(invalid!("there are {} modules with a model, expected one", several.len()));
        }
    };
    let is_exported = |op: &Op| {
        let name = op.text("sym_name").unwrap_or_default();
        EXPORTED.iter().any(|prefix| name.starts_with(prefix)) && !op.holds_tensors()
    };
    let needed = SymbolTable::new(model).needed_by(children(model).into_iter().filter(is_exported));
    if model != top {
        let end = Builder::at_end(top.body().expect("a module has a body"), top.location());
        children(model).into_iter().filter(|op| needed.contains(op)).for_each(|op| _ = end.insert(op));
        let inherited = model.attributes().into_iter().filter(|(name, _)| name.contains('.'));
        inherited.for_each(|(name, value)| top.set_attribute(&name, value));
    }
    children(top).into_iter().filter(|op| !needed.contains(op)).for_each(Op::erase);
    Ok(())
}
