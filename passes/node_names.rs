//! `set-onnx-node-name`: gives each node a unique name, by the same scheme as the `.onnx` importer.

use crate::error::{Result, invalid};
use crate::ffi::{Op, PassOption, PassOptions, PassRecord};
use crate::import::NodeNames;
use crate::ops::{NODE_NAME, is_node, standard_name};

const NAMING: PassOption = PassOption::text(
    "node-names",
    "onnx, or scopes for the module paths that import left in locations (onnx)",
);

pub(crate) static PASS: PassRecord = PassRecord {
    name: "set-onnx-node-name",
    summary: "Names the nodes that have no name, or one that an earlier node has",
    options: &[NAMING],
    run: |module, options| {
        let naming = options.text(NAMING.name).map(Naming::from_name).transpose();
        name_nodes(module, naming.map_err(|error| error.about(NAMING.name))?.unwrap_or_default());
        Ok(())
    },
};

/// Where the names of nodes come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Naming {
    #[default]
    Onnx,
    /// The paths of PyTorch's modules. See `src/import/scopes.rs`.
    Scopes,
}

impl Naming {
    pub fn name(self) -> &'static str {
        match self {
            Self::Onnx => "onnx",
            Self::Scopes => "scopes",
        }
    }

    pub fn from_name(name: &str) -> Result<Self> {
        let found =
            [Self::Onnx, Self::Scopes].into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| invalid!("found {name:?}, expected one of onnx, scopes"))
    }

    pub fn pass_options(self) -> PassOptions {
        PassOptions::default().with_text(NAMING.name, (self != Self::default()).then(|| self.name()))
    }
}

fn name_nodes(module: Op, naming: Naming) {
    let ops: Vec<Op> = module.descendants().into_iter().filter(|&op| is_node(op)).collect();
    let present = |op: Op| op.text(NODE_NAME).unwrap_or_default();
    let scoped = |op: Op| op.location().scope_name().filter(|_| naming == Naming::Scopes);
    let wanted: Vec<String> = ops.iter().map(|&op| scoped(op).unwrap_or_else(|| present(op))).collect();
    // The older exporter's models have such names already, and one config should serve for both.
    if naming == Naming::Scopes && !ops.is_empty() && !wanted.iter().any(|name| name.starts_with('/')) {
        module.location().warning(
            "--node-names=scopes has no effect: no node has the module scopes that PyTorch's exporter writes",
        );
    }
    let mut names = NodeNames::reserving(wanted.iter().map(String::as_str));
    for (&op, wanted) in ops.iter().zip(&wanted) {
        let (given, name) = (present(op), names.assign_to(wanted, standard_name(op.name()), None));
        if name != given {
            op.set_attribute(NODE_NAME, op.context().text(&name));
            op.set_location(op.location().renamed(&op.location().former_name().unwrap_or(given), &name));
        }
    }
}
