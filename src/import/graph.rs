//! Builds the ops of a model's graphs.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::form::{self, STANDARD_DOMAIN};
use super::functions::Functions;
use super::names::NodeNames;
use super::proto::{
    AttributeProto, FunctionProto, GraphProto, ModelProto, NodeProto, TypeProto, ValueInfoProto,
};
use super::scopes::ScopeNames;
use super::tensor::TensorReader;
use super::{OPSETS, attribute, order, types};
use crate::error::{Result, bug, ensure, invalid, unsupported};
use crate::ffi::{
    Attribute, AttributeKind, Block, Context, FloatKind, Location, Op, OpParts, Signedness, Type, TypeKind,
    Value,
};
use crate::ir::{Builder, Function};
use crate::ops::{CUSTOM_DOMAIN, CUSTOM_OP, NODE_NAME};

const MAIN_GRAPH: &str = "main_graph";

/// Placement reads these, so import drops a node's own attributes of the same names.
const PLACEMENT_ATTRIBUTES: [&str; 2] = ["device", "quantize"];

type Attributes<'m> = Vec<(&'m str, &'m AttributeProto)>;

/// The main graph, or one call of a function.
#[derive(Default)]
struct Frame<'m> {
    /// The version of the standard domain.
    opset: Option<i64>,
    call_name: Option<String>,
    call_scope_name: Option<String>,
    call_attributes: HashMap<&'m str, &'m AttributeProto>,
}

/// The values that the nodes of one graph or function body can refer to, by name.
struct ValueScope<'m, 'o> {
    frame: &'o Frame<'m>,
    outer: Option<&'o ValueScope<'m, 'o>>,
    values: HashMap<&'m str, Value>,
    declared: HashMap<&'m str, &'m TypeProto>,
    read: HashSet<&'m str>,
}

impl<'m, 'o> ValueScope<'m, 'o> {
    fn new(
        frame: &'o Frame<'m>,
        outer: Option<&'o Self>,
        declared: impl Iterator<Item = &'m ValueInfoProto>,
    ) -> Self {
        let declared = declared.filter_map(|info| Some((info.name.as_str(), info.ty.as_ref()?))).collect();
        Self { frame, outer, values: HashMap::new(), declared, read: HashSet::new() }
    }

    fn define(&mut self, name: &'m str, value: Value) -> Result<()> {
        let is_new = name.is_empty() || self.values.insert(name, value).is_none();
        ensure!(is_new, "the value '{}' is defined twice", name.escape_debug());
        Ok(())
    }

    fn value(&self, name: &str) -> Result<Value> {
        let found =
            std::iter::successors(Some(self), |scope| scope.outer).find_map(|scope| scope.values.get(name));
        found.copied().ok_or_else(|| invalid!("the value '{}' is not defined", name.escape_debug()))
    }

    /// Follows references to the call's attributes. One that the call does not set is left out.
    fn attributes(&self, node: &'m NodeProto) -> Result<Attributes<'m>> {
        let (mut attributes, mut seen) = (Vec::new(), HashSet::new());
        for given in &node.attributes {
            let name = given.name.as_str();
            ensure!(!name.is_empty(), "an attribute has no name");
            ensure!(seen.insert(name), "attribute '{}' is given twice", name.escape_debug());
            let resolved = match given.reference.as_str() {
                "" => Some(given),
                reference => self.frame.call_attributes.get(reference).copied(),
            };
            attributes.extend(resolved.map(|resolved| (name, resolved)));
        }
        Ok(attributes)
    }
}

struct Importer<'m> {
    context: Context,
    tensors: TensorReader,
    functions: Functions<'m>,
    names: NodeNames<'m>,
    scope_names: ScopeNames,
    /// Tensors and attributes by the address of their protobuf message, so that all calls of a function
    /// share one copy of its constants.
    converted: HashMap<*const (), Attribute>,
}

pub(super) fn import_model(model: &ModelProto, tensors: TensorReader, module: Op) -> Result<()> {
    let (context, graph) = (module.context(), model.graph.as_ref().ok_or_else(|| bug!("there is no graph"))?);
    // Files from before IR version 3 state no opset.
    let implied = (1..3).contains(&model.ir_version).then_some(1);
    // The opsets come after the graph, so what is left of a file that ends between them still decodes.
    ensure!(
        !model.opsets.is_empty() || implied.is_some(),
        "the model states no opset; the file may be cut short"
    );
    let frame = Frame { opset: form::standard_opset(&model.opsets)?.or(implied), ..Frame::default() };
    let functions = Functions::new(model, &graph.nodes)?;
    let (names, scope_names) = (NodeNames::default(), ScopeNames::of(graph));
    let mut importer =
        Importer { context, tensors, functions, names, scope_names, converted: HashMap::new() };
    importer.names.reserve(graph);

    ensure!(!graph.outputs.is_empty(), "the graph has no outputs");
    let inputs = true_inputs(graph);
    for input in &inputs {
        let has_type = importer.declared(input.ty.as_ref()).is_some();
        ensure!(has_type, "input '{}' has no type", input.name.escape_debug());
    }
    let b = Builder::at_end(module.body().ok_or_else(|| bug!("the module has no body"))?, module.location());
    let main = Function::create(&b, MAIN_GRAPH, &[]);
    importer.graph(graph, main.body, "onnx.Return", &frame, None)?;
    main.update_type();
    for (name, values) in [("arg_attrs", inputs), ("res_attrs", graph.outputs.iter().collect())] {
        let entries: Vec<_> = values.iter().map(|info| types::value_attributes(context, info)).collect();
        main.op.set_attribute(name, context.array(&entries));
    }
    b.effect("onnx.EntryPoint", &[], &[("func", context.symbol(MAIN_GRAPH))]);
    module.set_attribute(OPSETS, opsets(context, model));
    Ok(())
}

/// Each domain's version, including the domains that only functions use.
fn opsets(context: Context, model: &ModelProto) -> Attribute {
    let integer = context.integer_type(64, Signedness::Signless);
    let declared = model.functions.iter().flat_map(|function| &function.opsets).chain(&model.opsets);
    let versions: BTreeMap<_, _> =
        declared.map(|opset| (form::domain(&opset.domain), integer.integer(opset.version))).collect();
    context.dictionary(&Vec::from_iter(versions))
}

/// The inputs without an initializer. The others become constants.
fn true_inputs(graph: &GraphProto) -> Vec<&ValueInfoProto> {
    let initialized: HashSet<&str> = graph.initializer_names().collect();
    graph.inputs.iter().filter(|input| !initialized.contains(input.name.as_str())).collect()
}

fn no_value(b: &Builder) -> Value {
    b.value("onnx.NoValue", &[], b.context.none_type(), &[("value", b.context.unit())])
}

fn type_of_data(data: Attribute) -> Option<Type> {
    if let AttributeKind::Elements(ty) | AttributeKind::Type(ty) = data.kind() { Some(ty) } else { None }
}

impl<'m> Importer<'m> {
    fn declared(&self, ty: Option<&TypeProto>) -> Option<Type> {
        types::declared(self.context, ty?)
    }

    /// The type of a value that has no annotation. Its element type is a guess, which inference replaces.
    fn unranked(&self, like: Option<&Value>) -> Type {
        match like.map(|value| value.ty().kind()) {
            Some(TypeKind::Tensor { element, .. }) => element.unranked_tensor(),
            _ => self.context.float_type(FloatKind::F32).unranked_tensor(),
        }
    }

    fn convert<T>(
        &mut self,
        message: &'m T,
        convert: impl FnOnce(&mut TensorReader, Context, &T) -> Result<Attribute>,
    ) -> Result<Attribute> {
        let address = std::ptr::from_ref(message).cast();
        if let Some(&known) = self.converted.get(&address) {
            return Ok(known);
        }
        let attribute = convert(&mut self.tensors, self.context, message)?;
        self.converted.insert(address, attribute);
        Ok(attribute)
    }

    /// Imports `graph` into an empty block.
    fn graph(
        &mut self,
        graph: &'m GraphProto,
        block: Block,
        terminator: &str,
        frame: &Frame<'m>,
        outer: Option<&ValueScope<'m, '_>>,
    ) -> Result<()> {
        let b = Builder::at_end(block, self.context.unknown_location());
        let mut scope = ValueScope::new(frame, outer, graph.value_info.iter().chain(&graph.outputs));
        for input in true_inputs(graph) {
            let ty = self.declared(input.ty.as_ref()).unwrap_or_else(|| self.unranked(None));
            scope.define(&input.name, block.add_argument(ty, b.location.named(&input.name)))?;
        }
        for tensor in &graph.initializers {
            initializer(&b, &mut scope, &tensor.name, self.convert(tensor, TensorReader::dense))?;
        }
        for sparse in &graph.sparse_initializers {
            let name = sparse.values.as_ref().map_or("", |values| &values.name);
            initializer(&b, &mut scope, name, self.convert(sparse, TensorReader::sparse))?;
        }
        let outputs: Vec<&str> = graph.outputs.iter().map(|output| output.name.as_str()).collect();
        let results = self.body(&b, &mut scope, &graph.nodes, &outputs)?;
        b.effect(terminator, &results, &[]);
        Ok(())
    }

    fn body(
        &mut self,
        b: &Builder,
        scope: &mut ValueScope<'m, '_>,
        nodes: &'m [NodeProto],
        outputs: &[&'m str],
    ) -> Result<Vec<Value>> {
        scope.read = nodes.iter().flat_map(order::reads).chain(outputs.iter().copied()).collect();
        for node in order::sorted(nodes)? {
            self.node(b, scope, node).map_err(|error| error.about(node.describe()))?;
        }
        outputs.iter().map(|name| scope.value(name).map_err(|error| error.about("an output"))).collect()
    }

    fn node(&mut self, b: &Builder, scope: &mut ValueScope<'m, '_>, node: &'m NodeProto) -> Result<()> {
        ensure!(!node.op_type.is_empty(), "it has no op type");
        let name = self.names.assign(node, scope.frame.call_name.as_deref());
        let outputs = match &scope.frame.call_name {
            Some(call) => &node.outputs.iter().map(|output| format!("{call}/{output}")).collect(),
            None => &node.outputs,
        };
        let scope_name = match (&scope.frame.call_name, &scope.frame.call_scope_name) {
            (Some(call), Some(scoped)) => name.strip_prefix(call).map(|own| format!("{scoped}{own}")),
            _ => self.scope_names.get(node).map(str::to_owned),
        };
        let location = Location::of_results(self.context, outputs).with_scope_name(scope_name.as_deref());
        let b = b.located(location.renamed(&node.name, &name));
        let operand = |input: &String| if input.is_empty() { Ok(no_value(&b)) } else { scope.value(input) };
        let operands = node.inputs.iter().map(operand).collect::<Result<_>>()?;
        let results = match self.functions.callee(node) {
            Some(function) => self.inline(&b, scope, node, name, operands, function)?,
            None => self.op(&b, scope, node, &name, operands)?,
        };
        node.outputs.iter().zip(results).try_for_each(|(output, result)| scope.define(output, result))
    }

    fn inline(
        &mut self,
        b: &Builder,
        caller: &ValueScope<'m, '_>,
        call: &'m NodeProto,
        name: String,
        operands: Vec<Value>,
        function: &'m FunctionProto,
    ) -> Result<Vec<Value>> {
        for (role, given, most) in [
            ("inputs", &call.inputs, function.inputs.len()),
            ("outputs", &call.outputs, function.outputs.len()),
        ] {
            ensure!(given.len() <= most, "it has {} {role}, and its function has {most}", given.len());
        }
        let defaults = function.defaults.iter().map(|default| (default.name.as_str(), default));
        let call_attributes: HashMap<_, _> = defaults.chain(caller.attributes(call)?).collect();
        if call_attributes.values().any(|attribute| attribute.subgraphs().next().is_some()) {
            return Err(unsupported!("a graph cannot be passed to a function"));
        }
        let opset = form::standard_opset(&function.opsets)?.or(caller.frame.opset);
        let frame =
            Frame { opset, call_name: Some(name), call_scope_name: b.location.scope_name(), call_attributes };
        let mut scope = ValueScope::new(&frame, None, function.value_info.iter());
        let arguments = operands.into_iter().chain(std::iter::repeat_with(|| no_value(b)));
        function
            .inputs
            .iter()
            .zip(arguments)
            .try_for_each(|(input, argument)| scope.define(input, argument))?;
        let outputs: Vec<&str> = function.outputs.iter().map(String::as_str).collect();
        self.body(b, &mut scope, &function.nodes, &outputs)
    }

    fn op(
        &mut self,
        b: &Builder,
        scope: &ValueScope<'m, '_>,
        node: &'m NodeProto,
        name: &str,
        mut operands: Vec<Value>,
    ) -> Result<Vec<Value>> {
        let (context, mut given) = (self.context, scope.attributes(node)?);
        let (form, outputs) = choose_form(scope, node, &given)?;
        let mut attributes = self.attributes(form, &given)?;
        if form.is_none() {
            attributes.insert(CUSTOM_DOMAIN, context.text(form::domain(&node.domain)));
            attributes.insert(CUSTOM_OP, context.text(&node.op_type));
        }
        let form = form.unwrap_or("Custom");
        let mut data_type = None;
        if form == "Constant" {
            ensure!(outputs.len() == 1, "it has {} outputs, expected 1", outputs.len());
            operands.clear();
            data_type = attributes.get("value").copied().and_then(type_of_data);
        } else {
            attributes.insert(NODE_NAME, context.text(name));
        }

        let result_type = |output: &String| match output.as_str() {
            "" => context.none_type(),
            output => data_type
                .or_else(|| self.declared(scope.declared.get(output).copied()))
                .unwrap_or_else(|| self.unranked(operands.first())),
        };
        let mut results: Vec<Type> = outputs.iter().map(result_type).collect();
        let (least_operands, least_results) = form::least_arity(form);
        operands.resize_with(operands.len().max(least_operands), || no_value(b));
        results.resize(results.len().max(least_results), context.none_type());

        given.sort_by_key(|(name, _)| *name != "then_branch");
        let subgraphs: Vec<_> = given.iter().flat_map(|(_, attribute)| attribute.subgraphs()).collect();
        let regions: Vec<_> = subgraphs.iter().map(|_| Some(Block::new(&[], b.location))).collect();
        let attributes: Vec<_> = attributes.into_iter().collect();
        let parts =
            OpParts { operands: &operands, results: &results, attributes: &attributes, regions: &regions };
        // The op comes first, so that the module owns its blocks even if filling them fails.
        let op = b.create(&format!("onnx.{form}"), &parts);
        for (subgraph, block) in subgraphs.into_iter().zip(op.blocks()) {
            self.graph(subgraph, block, "onnx.Yield", scope.frame, Some(scope))?;
        }
        Ok(op.results())
    }

    fn attributes(
        &mut self,
        form: Option<&str>,
        given: &Attributes<'m>,
    ) -> Result<BTreeMap<&'m str, Attribute>> {
        let mut attributes = BTreeMap::new();
        for &(name, message) in given {
            if message.subgraphs().next().is_some() || PLACEMENT_ATTRIBUTES.contains(&name) {
                continue;
            }
            let value = self
                .convert(message, |tensors, context, message| attribute::convert(context, tensors, message))
                .map_err(|error| error.about(format!("attribute '{}'", name.escape_debug())))?;
            match (form, name, message.int) {
                (Some("Cast"), "to", Some(number)) => {
                    attributes.insert(name, types::element_type(self.context, number).attribute())
                }
                (Some("Constant"), "sparse_value", _) => attributes.insert("value", value),
                _ => attributes.insert(name, value),
            };
        }
        Ok(attributes)
    }
}

fn initializer<'m>(
    b: &Builder,
    scope: &mut ValueScope<'m, '_>,
    name: &'m str,
    data: Result<Attribute>,
) -> Result<()> {
    let data = data.map_err(|error| error.about(format!("initializer '{}'", name.escape_debug())))?;
    let ty = type_of_data(data).ok_or_else(|| bug!("an initializer has no type"))?;
    scope.define(name, b.located(b.location.named(name)).value("onnx.Constant", &[], ty, &[("value", data)]))
}

/// The node's standard form if it has one, and the outputs that this form has.
fn choose_form<'m>(
    scope: &ValueScope<'m, '_>,
    node: &'m NodeProto,
    attributes: &Attributes<'m>,
) -> Result<(Option<&'m str>, &'m [String])> {
    if form::domain(&node.domain) != STANDARD_DOMAIN {
        return Ok((None, &node.outputs));
    }
    let opset = scope.frame.opset.ok_or_else(|| {
        invalid!("the model states no opset for its domain, {STANDARD_DOMAIN}; add one to opset_import")
    })?;
    // Naming BatchNormalization's statistics selects training, even if nothing reads them.
    let matters = |output: &String| {
        !output.is_empty() && (node.op_type != "MaxPool" || scope.read.contains(output.as_str()))
    };
    let has_extra_outputs = node.outputs.iter().skip(1).any(matters);
    let is_single = form::has_single_output_form(&node.op_type) && !has_extra_outputs;
    let count = if is_single { node.outputs.len().min(1) } else { node.outputs.len() };
    Ok((form::standard_form(node, attributes, opset, has_extra_outputs), &node.outputs[..count]))
}
