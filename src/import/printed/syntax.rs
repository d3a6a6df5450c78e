//! The grammar of ONNX's textual syntax, as `onnx.printer` writes it and `onnx.parser` reads it.

use std::cell::OnceCell;

use itertools::Itertools;

use super::Mistake;
use super::syntax_values::{self as values, Checked, Data, Given, Literal, Value};
use crate::import::proto::{
    AttributeProto, Dimension, Entry, FunctionProto, GraphProto, ModelProto, NodeProto, Opset, Shape,
    TensorProto, TensorType, TypeProto, ValueInfoProto,
};

/// Of subgraphs, and of types, as in the binary form. The parser recurses.
const DEEPEST_NESTING: usize = 31;

pub(super) fn parse(text: &str) -> Result<ModelProto, Mistake> {
    let first = FirstMistake::default();
    let model = grammar::model(text, &first);
    if let Some(mistake) = first.0.into_inner() {
        return Err(mistake);
    }
    model.map_err(|error| {
        let offset = error.location.offset;
        let mut wanted = error.expected.tokens().map(|token| token.replace('"', "'")).collect_vec();
        let last = wanted.pop().unwrap_or_default();
        let wanted = if wanted.is_empty() { last } else { format!("{} or {last}", wanted.join(", ")) };
        Mistake { offset, message: format!("{}, expected {wanted}", found(&text[offset..])) }
    })
}

fn found(rest: &str) -> String {
    const LONGEST_SHOWN: usize = 40;
    let word: String =
        rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').take(LONGEST_SHOWN).collect();
    match rest.chars().next() {
        None => "found the end of the file".to_owned(),
        Some(_) if rest.starts_with("...") => {
            "found '...', for data that ONNX's printer cannot write".to_owned()
        }
        Some(_) if !word.is_empty() => format!("found '{word}'"),
        Some(next) => format!("found {next:?}"),
    }
}

/// The first mistake in what is well formed, such as a number out of range.
#[derive(Default)]
struct FirstMistake(OnceCell<Mistake>);

impl FirstMistake {
    /// Fails the rule that calls it.
    fn note<T>(&self, checked: Checked<T>) -> Result<T, &'static str> {
        checked.map_err(|mistake| {
            self.0.get_or_init(|| mistake);
            "a valid value"
        })
    }
}

/// An entry of the `<...>` before a model or a function.
enum Header {
    IrVersion(i64),
    Opsets(Vec<Opset>),
    Domain(String),
    Overload(String),
    Unused,
}

/// A value, and its initializer if it has one.
type Declaration = (ValueInfoProto, Option<TensorProto>);

peg::parser! {
    // Each token takes the space after it. `depth` counts the graphs or types around a rule.
    grammar grammar(first: &FirstMistake) for str {
        pub rule model() -> ModelProto = _ header:header() graph:graph(0) functions:function()* {
            let mut model = ModelProto { graph: Some(graph), functions, ..ModelProto::default() };
            for entry in header {
                match entry {
                    Header::IrVersion(version) => model.ir_version = version,
                    Header::Opsets(opsets) => model.opsets.extend(opsets),
                    _ => {}
                }
            }
            model
        }

        rule function() -> FunctionProto
            = header:header() name:name() defaults:angled(<parameter()>)
              inputs:round(<value_info()>) "=>" _ outputs:round(<value_info()>)
              others:angled(<value_info()>) nodes:nodes(0)
        {
            let names = |values: &[ValueInfoProto]| values.iter().map(|value| value.name.clone()).collect();
            let mut function = FunctionProto {
                name,
                inputs: names(&inputs),
                outputs: names(&outputs),
                nodes,
                defaults: defaults.into_iter().flatten().collect(),
                value_info: [inputs, outputs, others].into_iter().flatten().filter(|value| value.ty.is_some()).collect(),
                ..FunctionProto::default()
            };
            for entry in header {
                match entry {
                    Header::Opsets(opsets) => function.opsets.extend(opsets),
                    Header::Domain(domain) => function.domain = domain,
                    Header::Overload(overload) => function.overload = overload,
                    _ => {}
                }
            }
            function
        }

        /// A function's attribute, which is `None` if it has no default.
        rule parameter() -> Option<AttributeProto> = default:attribute(0) { Some(default) } / name() { None }

        rule header() -> Vec<Header> = angled(<header_entry()>)

        rule header_entry() -> Header
            = "ir_version" _ ":" _ version:integer() { Header::IrVersion(version) }
            / "opset_import" _ ":" _ opsets:square(<opset()>) { Header::Opsets(opsets) }
            / "domain" _ ":" _ domain:string() { Header::Domain(domain) }
            / "overload" _ ":" _ overload:string() { Header::Overload(overload) }
            / ("producer_name" / "producer_version" / "doc_string") _ ":" _ string() { Header::Unused }
            / "model_version" _ ":" _ integer() { Header::Unused }
            / "metadata_props" _ ":" _ square(<entry()>) { Header::Unused }

        rule opset() -> Opset = domain:string() ":" _ version:integer() { Opset { domain, version } }

        rule entry() -> Entry = key:string() ":" _ value:string() { Entry { key, value } }

        rule graph(depth: usize) -> GraphProto
            = name() inputs:round(<declaration()>)? "=>" _ shallow(depth) outputs:round(<value_info()>)
              others:angled(<declaration()>) nodes:nodes(depth)
        {
            let mut graph = GraphProto { nodes, outputs, ..GraphProto::default() };
            for (input, initializer) in inputs.unwrap_or_default() {
                graph.inputs.push(input);
                graph.initializers.extend(initializer);
            }
            for other in others {
                match other {
                    (_, Some(initializer)) => graph.initializers.push(initializer),
                    (value, None) => graph.value_info.push(value),
                }
            }
            graph
        }

        rule declaration() -> Declaration
            = at:position!() value:value_info() "=" _ data:data() {?
                let tensor = first.note(values::tensor(at, value.ty.as_ref(), &value.name, data))?;
                Ok((value, Some(tensor)))
            }
            / value:value_info() { (value, None) }

        rule value_info() -> ValueInfoProto
            = ty:ty(0) name:name() { ValueInfoProto { name, ty: Some(ty) } }
            / name:name() { ValueInfoProto { name, ty: None } }

        rule data() -> Data<'input>
            = "{" _ literals:literal() ** comma() "}" _ { Data::Listed(literals) }
            / entries:square(<entry()>) { Data::External(entries) }

        rule nodes(depth: usize) -> Vec<NodeProto> = "{" _ nodes:node(depth)* "}" _ { nodes }

        rule node(depth: usize) -> NodeProto
            = name:("[" _ name:name()? "]" _ { name })? outputs:names() "=" _
              path:name() ++ ("." _) overload:(":" _ overload:name() { overload })?
              before:angled(<attribute(depth)>) "(" _ inputs:names() ")" _ after:angled(<attribute(depth)>)
        {
            let mut domain = path;
            NodeProto {
                name: name.flatten().unwrap_or_default(),
                op_type: domain.pop().unwrap_or_default(),
                domain: domain.join("."),
                overload: overload.unwrap_or_default(),
                attributes: before.into_iter().chain(after).collect(),
                inputs,
                outputs,
                ..NodeProto::default()
            }
        }

        /// Nothing before a comma is an omitted value, and nothing after the last is no value.
        rule names() -> Vec<String>
            = names:(name:name()? comma() { name.unwrap_or_default() })* last:name()?
              { names.into_iter().chain(last).collect() }

        rule attribute(depth: usize) -> AttributeProto
            = name:name() at:position!() kind:(":" _ kind:identifier() { kind })? "=" _ given:given(depth)
              {? first.note(values::attribute(at, name, kind, given)) }

        rule given(depth: usize) -> Given<'input>
            = "@" _ reference:name() { Given::Reference(reference) }
            / list:square(<value(depth)>) { Given::List(list) }
            / value:value(depth) { Given::One(value) }

        rule value(depth: usize) -> Value<'input>
            = graph:graph(depth + 1) { Value::Graph(Box::new(graph)) }
            / at:position!() ty:ty(0) name:name()? ("=" _)? data:data() {?
                let tensor = first.note(values::tensor(at, Some(&ty), &name.unwrap_or_default(), data))?;
                Ok(Value::Tensor(Box::new(tensor)))
            }
            / ty:ty(0) { Value::Type(Box::new(ty)) }
            / literal:literal() { Value::Literal(literal) }

        rule ty(depth: usize) -> TypeProto
            = tensor:tensor_type() { TypeProto { tensor: Some(tensor), ..TypeProto::default() } }
            / quiet!{"seq" _ "(" _} inner:inner_type(depth) { TypeProto { sequence: Some(()), ..TypeProto::default() } }
            / quiet!{"optional" _ "(" _} inner:inner_type(depth)
              { TypeProto { optional: Some(()), ..TypeProto::default() } }
            / quiet!{"map" _ "(" _} element() comma() inner_type(depth)
              { TypeProto { map: Some(()), ..TypeProto::default() } }
            / quiet!{"sparse_tensor" _ "(" _} tensor_type() ")" _
              { TypeProto { sparse_tensor: Some(()), ..TypeProto::default() } }
            / quiet!{"opaque" _ "(" _} (name() / "." _ / comma())* ")" _ { TypeProto::default() }

        rule inner_type(depth: usize) -> Option<TypeProto> = shallow(depth) ty:ty(depth + 1)? ")" _ { ty }

        /// With no brackets it is a scalar, and with empty ones its rank is unknown.
        rule tensor_type() -> TensorType = element:element() dims:square(<dim()>)? {
            let shape = match dims {
                Some(dims) if dims.is_empty() => None,
                dims => Some(Shape { dims: dims.unwrap_or_default() }),
            };
            TensorType { element, shape }
        }

        rule element() -> i32 = quiet!{name:identifier() {? values::element(name).ok_or("") }} / expected!("a type")

        rule dim() -> Dimension
            = "?" _ { Dimension::default() }
            / name:name() { Dimension { name, size: None } }
            / size:integer() { Dimension { name: String::new(), size: Some(size) } }

        rule shallow(depth: usize) = at:position!() {?
            let message = || format!("subgraphs or types nest more than {DEEPEST_NESTING} deep");
            first.note((depth <= DEEPEST_NESTING).then_some(()).ok_or_else(|| Mistake { offset: at, message: message() }))
        }

        rule round<T>(item: rule<T>) -> Vec<T> = "(" _ items:item() ** comma() ")" _ { items }
        rule square<T>(item: rule<T>) -> Vec<T> = "[" _ items:item() ** comma() "]" _ { items }
        /// The whole of it may be left out.
        rule angled<T>(item: rule<T>) -> Vec<T> = "<" _ items:item() ** comma() ">" _ { items } / { Vec::new() }
        rule comma() = "," _

        rule name() -> String = quiet!{name:identifier() { name.to_owned() } / string()} / expected!("a name")

        rule identifier() -> &'input str
            = quiet!{name:$(['a'..='z' | 'A'..='Z' | '_'] letter()*) _ { name }} / expected!("a name")

        rule string() -> String = text:quoted() { values::unquoted(text) }

        rule integer() -> i64 = number:number() {? first.note(number.integer()) }

        rule literal() -> Literal<'input> = number() / offset:position!() text:quoted() { Literal { offset, text } }

        rule quoted() -> &'input str
            = quiet!{text:$("\"" ("\\" [_] / [^ '"' | '\\'])* "\"") _ { text }} / expected!("a string")

        rule number() -> Literal<'input>
            = quiet!{offset:position!() text:$("-"? (digits() / not_finite())) _ { Literal { offset, text } }}
            / expected!("a number")

        rule digits() = ['0'..='9']+ ("." ['0'..='9']*)? (['e' | 'E'] ['+' | '-']? ['0'..='9']+)?

        rule not_finite() = word:$(letter()+) {?
            ["inf", "infinity", "nan"].iter().any(|known| word.eq_ignore_ascii_case(known)).then_some(()).ok_or("")
        }

        rule letter() = ['a'..='z' | 'A'..='Z' | '0'..='9' | '_']

        /// Comments that start with `//` are onnx-mlir's.
        rule _ = quiet!{([' ' | '\t'..='\r'] / ("#" / "//") [^ '\n' | '\r']*)*}
    }
}
