//! The functions of onnx-mlir's C interface that differ from model to model.

use itertools::Itertools;
use serde_json::json;

use super::body::BODY;
use super::symbols::ModuleSymbols;
use crate::error::{Result, ensure, unsupported};
use crate::ffi::{Attribute, AttributeKind, Block, Value};
use crate::ir::{Builder, Constant, ENTRY_POINT, Element, Function, StringTable, TensorType, WORD_BYTES};
use crate::ops::cache::{CacheOp, is_cache_op};
use crate::ops::text::LABELS;
use crate::passes::onnx_to_linalg::UNSIGNED_ELEMENT;

pub(super) struct Port {
    pub name: String,
    /// As the model has it: with its sign, and not as codes.
    pub ty: TensorType,
    /// What a ZipMap calls the entries of the last axis.
    labels: Option<serde_json::Value>,
}

pub(super) struct Interface {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    /// Those whose handlers the model calls.
    pub devices: Vec<String>,
    /// The names of the caches that a sequence keeps.
    pub caches: Vec<String>,
    /// By their codes.
    strings: Vec<String>,
}

/// `STICKLER_MOST_DEVICES` of `runtime/model.h`.
const MOST_DEVICES: usize = 64;

type Operands<'a> = &'a dyn Fn(&Builder, &mut ModuleSymbols<'_>) -> Vec<Value>;

impl Interface {
    pub fn of(function: Function) -> Result<Self> {
        let offers = function.op.descendants().into_iter().filter(|op| op.name() == "offload.offer");
        let devices = offers.filter_map(|offer| offer.text("device")).unique().collect_vec();
        ensure!(devices.len() <= MOST_DEVICES, "the model has handlers for over {MOST_DEVICES} devices");
        let cache_ops = function.op.descendants().into_iter().filter(|&op| is_cache_op(op));
        let cache_ops: Vec<_> = cache_ops.map(CacheOp::read).try_collect()?;
        let caches = cache_ops.iter().filter_map(|op| Some(op.place()?.name.clone())).unique().collect_vec();
        ensure!(cache_ops.is_empty() || !caches.is_empty(), "the model has a cache.length, but no cache");
        Ok(Self {
            devices,
            caches,
            strings: StringTable::read(function)?.into_texts(),
            inputs: ports("input", &function.body.arguments(), &function.argument_attributes())?,
            outputs: ports("output", &function.returned(), &function.result_attributes())?,
        })
    }

    pub fn write_entry_points(&self, symbols: &mut ModuleSymbols<'_>, slot_count: i64, tag: Option<&str>) {
        let suffixes: Vec<_> = [String::new()].into_iter().chain(tag.map(|tag| format!("_{tag}"))).collect();
        let names = symbols
            .texts(&suffixes.iter().map(|suffix| format!("{ENTRY_POINT}{suffix}")).collect::<Vec<_>>());
        let (module, target, devices) = (symbols.module, symbols.target, symbols.texts(&self.devices));
        let (pointer, body) = (module.pointer_type(), self.write_string_conversions(symbols));
        for suffix in &suffixes {
            // Each passes its arguments on to the runtime, with more that describe the model.
            let mut forward = |name: &str, arity, result, runtime, operands: Operands<'_>| {
                let function = Function::create(&module, &format!("{name}{suffix}"), &vec![pointer; arity]);
                let b = Builder::at_end(function.body, module.location);
                let operands = [function.body.arguments(), operands(&b, symbols)].concat();
                b.effect("func.return", &[symbols.call_for(&b, runtime, &operands, result)], &[]);
                function.update_type();
            };
            forward("sticklerSetHandler", 3, module.ty(Element::I64), "stickler_set_handler", &|b, _| {
                vec![b.address_of(&devices)]
            });
            let model: Operands<'_> = &|b, symbols| {
                let counts = [self.inputs.len() as i64, self.outputs.len() as i64, slot_count]
                    .map(|count| b.i64(count));
                [&[b.address_of(&body)], &counts[..], &[symbols.text(b, &target.features)]].concat()
            };
            if self.caches.is_empty() {
                forward(ENTRY_POINT, 1, pointer, "stickler_invoke", model);
            } else {
                forward(ENTRY_POINT, 1, pointer, "stickler_require_sequence", &|_, _| Vec::new());
                forward("sticklerSequenceCreate", 0, pointer, "stickler_sequence_create", &|b, symbols| {
                    [model(b, symbols), vec![b.i64(self.caches.len() as i64)]].concat()
                });
            }
            let mut define =
                |name, runtime, operands: Operands<'_>| forward(name, 1, pointer, runtime, operands);
            define("omQueryEntryPoints", "stickler_entry_points", &|b, _| vec![b.address_of(&names)]);
            for (name, ports) in [("omInputSignature", &self.inputs), ("omOutputSignature", &self.outputs)] {
                define(name, "stickler_signature", &|b, symbols| {
                    vec![b.address_of(&names), symbols.text(b, &signature(ports))]
                });
            }
        }
    }

    /// Returns the name of the function that the runtime is to call: the body, or one around it that converts
    /// strings to and from their codes.
    fn write_string_conversions(&self, symbols: &mut ModuleSymbols<'_>) -> String {
        // A node that calls the runtime about strings puts its own name among them.
        let mut ports = self.inputs.iter().chain(&self.outputs);
        if self.strings.len() == 1 && ports.all(|port| port.ty.element != Element::String) {
            return BODY.to_owned();
        }
        let (mut characters, mut starts) = (Vec::new(), Vec::new());
        for text in &self.strings {
            starts.push(characters.len() as i64);
            characters.extend(text.bytes().chain([0]).map(i64::from));
        }
        let count = self.strings.len() as i64;
        let sorted = (0..count).sorted_by_key(|&code| &self.strings[code as usize]).collect_vec();

        let module = symbols.module;
        let block = Block::new(&[module.pointer_type()], module.location);
        let (b, call) = (Builder::at_end(block, module.location), block.arguments()[0]);
        let tables = [(Element::U8, characters), (Element::I64, starts), (Element::I64, sorted)];
        let tables = tables.map(|(element, list)| {
            let table = Constant::new(element, &[list.len() as i64], list);
            b.address_of(&symbols.weights(&table, WORD_BYTES as i64))
        });
        symbols.call(&b, "stickler_use_texts", &[&[call], &tables[..], &[b.i64(count)]].concat(), None);
        let attributes = [
            ("callee", b.context.symbol(BODY)),
            ("operandSegmentSizes", b.context.i32_array(&[1, 0])),
            ("op_bundle_sizes", b.context.i32_array(&[])),
        ];
        b.effect("llvm.call", &[call], &attributes);
        symbols.call(&b, "stickler_spell_outputs", &[call], None);
        let name = symbols.unique(format!("{BODY}_on_strings"));
        module.procedure(&name, block);
        name
    }
}

fn ports(role: &str, values: &[Value], attributes: &[Attribute]) -> Result<Vec<Port>> {
    let port = |(position, value): (usize, &Value)| {
        let entry = |name| attributes.get(position).and_then(|entries| entries.entry(name));
        let mut ty = TensorType::of_port(value.ty()).ok_or_else(|| {
            unsupported!(
                "{role} {position} has type {}, expected a number or a tensor of known rank",
                value.ty()
            )
        })?;
        if let Some(AttributeKind::Type(unsigned)) = entry(UNSIGNED_ELEMENT).map(Attribute::kind) {
            ty.element = Element::of(unsigned)
                .filter(|element| element.signless() == ty.element)
                .unwrap_or(ty.element);
        }
        let name = entry("onnx.name").and_then(Attribute::as_text);
        let label =
            |label: Attribute| label.as_integer().map_or_else(|| json!(label.as_text()), |n| json!(n));
        let labels =
            entry(LABELS).and_then(Attribute::as_array).map(|list| list.into_iter().map(label).collect());
        Ok(Port { name: name.unwrap_or_else(|| format!("{role}_{position}")), ty, labels })
    };
    values.iter().enumerate().map(port).collect()
}

fn signature(ports: &[Port]) -> String {
    let describe = |Port { name, ty, labels }: &Port| {
        let dims: Vec<_> = ty.shape.iter().map(|size| size.unwrap_or(-1)).collect();
        let mut described = json!({ "type": ty.element.to_string(), "dims": dims, "name": name });
        if let Some(labels) = labels {
            described["labels"] = labels.clone();
        }
        described
    };
    serde_json::Value::from_iter(ports.iter().map(describe)).to_string()
}
