//! What PyTorch's newer exporter records of where a node came from.

use super::proto::NodeProto;

/// The running modules, outermost first, and then the traced op: `['', 'mlp', 'mlp.0', 'linear_3']`.
const NAME_SCOPES: &str = "pkg.torch.onnx.name_scopes";
/// The class of each of those modules, and then the op's kind, such as `aten.linear.default`.
const CLASS_HIERARCHY: &str = "pkg.torch.onnx.class_hierarchy";

/// One path may go into the names of many nodes, so a longer list is not read.
const LONGEST_LIST: usize = 4096;

/// The files of `torch.nn.modules` whose layers call no op twice, but for `MultiheadAttention`.
const SIMPLE_LAYERS: [&str; 7] =
    ["activation", "batchnorm", "conv", "linear", "normalization", "pooling", "sparse"];

#[derive(Default)]
pub(super) struct ModuleStack {
    /// Qualified names such as `layers.0.mlp`, outermost first, without the model itself.
    pub modules: Vec<String>,
    /// The name of the traced op, which the nodes that came from it share.
    op: String,
    op_kind: String,
    /// Of the innermost module.
    class: String,
}

impl ModuleStack {
    /// `None` if the node has no such metadata, or it cannot be read.
    pub fn of(node: &NodeProto) -> Option<Self> {
        let list = |key| python_strings(node.metadata(key).filter(|text| text.len() <= LONGEST_LIST)?);
        let mut modules = list(NAME_SCOPES).filter(|scopes| scopes.len() > 1)?;
        let op = modules.pop()?;
        modules.retain(|module| !module.is_empty());
        let mut classes = list(CLASS_HIERARCHY).unwrap_or_default();
        let (op_kind, class) = (classes.pop().unwrap_or_default(), classes.pop().unwrap_or_default());
        Some(Self { modules, op, op_kind, class })
    }

    /// For a node that reads a parameter of `owner`. `chain` gives the stack that ends in a known module.
    pub fn of_parameter<'a>(owner: &str, chain: impl Fn(&str) -> Option<&'a [String]>) -> Option<Self> {
        if owner.len() > LONGEST_LIST {
            return None;
        }
        let callers = || owner.rmatch_indices('.').find_map(|(dot, _)| chain(&owner[..dot]));
        let modules = match chain(owner) {
            Some(known) => known.to_vec(),
            None => [callers().unwrap_or_default(), &[owner.to_owned()]].concat(),
        };
        Some(Self { modules, ..Self::default() })
    }

    /// As the older exporter writes it: `/layers.0/mlp/mlp.1`, or nothing for the model itself.
    pub fn path(&self) -> String {
        self.modules.iter().flat_map(|module| ["/", unqualified(module)]).collect()
    }

    /// Whether this is another op of the same kind as `earlier`.
    pub fn repeats(&self, earlier: &Self) -> bool {
        self.op != earlier.op && self.op_kind == earlier.op_kind
    }

    pub fn is_simple_layer(&self) -> bool {
        let layer = self.class.strip_prefix("torch.nn.modules.").and_then(|rest| rest.split_once('.'));
        layer.is_some_and(|(file, class)| SIMPLE_LAYERS.contains(&file) && class != "MultiheadAttention")
    }

    pub fn is_batch_norm(&self) -> bool {
        self.op.contains("batch_norm")
    }

    /// The exporter computes dynamic sizes as early as it can, and not where their module runs.
    pub fn is_size_arithmetic(&self) -> bool {
        self.op_kind.starts_with("aten.sym_") || self.op_kind.starts_with('<')
    }
}

/// From the last part that is no index: `a.grid.0.1` gives `grid.0.1`.
fn unqualified(module: &str) -> &str {
    let is_index = |part: &&str| !part.is_empty() && part.chars().all(char::is_numeric);
    let indices: usize = module.rsplit('.').take_while(is_index).map(|index| index.len() + 1).sum();
    let named = &module[..module.len().saturating_sub(indices)];
    named.rfind('.').map_or(module, |dot| &module[dot + 1..])
}

/// Reads Python's `repr` of a list of strings. Escapes of unprintable characters stay as they are written.
fn python_strings(text: &str) -> Option<Vec<String>> {
    let mut characters = text.strip_prefix('[')?.strip_suffix(']')?.chars();
    let mut strings = Vec::new();
    while let Some(quote) = characters.find(|character| !matches!(character, ',' | ' ')) {
        matches!(quote, '\'' | '"').then_some(())?;
        let mut string = String::new();
        loop {
            match characters.next()? {
                '\\' => match characters.next()? {
                    escaped @ ('\\' | '\'' | '"') => string.push(escaped),
                    other => string.extend(['\\', other]),
                },
                character if character == quote => break,
                character => string.push(character),
            }
        }
        strings.push(string);
    }
    Some(strings)
}
