//! The fields of ONNX's protobuf messages that import reads. Decoding skips the others.

use prost::Message;
use prost::bytes::Bytes;

#[derive(Clone, PartialEq, Message)]
pub(super) struct ModelProto {
    #[prost(int64, tag = "1")]
    pub ir_version: i64,
    #[prost(message, optional, tag = "7")]
    pub graph: Option<GraphProto>,
    #[prost(message, repeated, tag = "8")]
    pub opsets: Vec<Opset>,
    #[prost(message, repeated, tag = "25")]
    pub functions: Vec<FunctionProto>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Opset {
    #[prost(string, tag = "1")]
    pub domain: String,
    #[prost(int64, tag = "2")]
    pub version: i64,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct GraphProto {
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<NodeProto>,
    #[prost(message, repeated, tag = "5")]
    pub initializers: Vec<TensorProto>,
    #[prost(message, repeated, tag = "11")]
    pub inputs: Vec<ValueInfoProto>,
    #[prost(message, repeated, tag = "12")]
    pub outputs: Vec<ValueInfoProto>,
    #[prost(message, repeated, tag = "13")]
    pub value_info: Vec<ValueInfoProto>,
    #[prost(message, repeated, tag = "15")]
    pub sparse_initializers: Vec<SparseTensorProto>,
}

impl ModelProto {
    /// Visits the nodes of the graph and of each function, each after those of its subgraphs.
    pub fn for_each_node(&mut self, mut visit: impl FnMut(&mut NodeProto)) {
        fn walk(nodes: &mut [NodeProto], visit: &mut impl FnMut(&mut NodeProto)) {
            for node in nodes {
                node.graphs_mut().for_each(|graph| walk(&mut graph.nodes, visit));
                visit(node);
            }
        }
        self.graph.iter_mut().for_each(|graph| walk(&mut graph.nodes, &mut visit));
        self.functions.iter_mut().for_each(|function| walk(&mut function.nodes, &mut visit));
    }

    /// Every tensor, at any depth.
    pub fn tensors(&self) -> Vec<&TensorProto> {
        let attributes = self.functions.iter().flat_map(|function| {
            function.nodes.iter().flat_map(|node| &node.attributes).chain(&function.defaults)
        });
        let in_functions = attributes.flat_map(AttributeProto::all_tensors);
        self.graph.iter().flat_map(GraphProto::tensors).chain(in_functions).collect()
    }
}

impl GraphProto {
    fn tensors(&self) -> Vec<&TensorProto> {
        let sparse = self.sparse_initializers.iter().flat_map(SparseTensorProto::parts);
        let attributes = self.nodes.iter().flat_map(|node| &node.attributes);
        self.initializers
            .iter()
            .chain(sparse)
            .chain(attributes.flat_map(AttributeProto::all_tensors))
            .collect()
    }

    pub fn initializer_names(&self) -> impl Iterator<Item = &str> {
        let sparse = self.sparse_initializers.iter().filter_map(|sparse| sparse.values.as_ref());
        self.initializers.iter().chain(sparse).map(|tensor| tensor.name.as_str())
    }
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct FunctionProto {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, repeated, tag = "4")]
    pub inputs: Vec<String>,
    #[prost(string, repeated, tag = "5")]
    pub outputs: Vec<String>,
    #[prost(message, repeated, tag = "7")]
    pub nodes: Vec<NodeProto>,
    #[prost(message, repeated, tag = "9")]
    pub opsets: Vec<Opset>,
    #[prost(string, tag = "10")]
    pub domain: String,
    #[prost(message, repeated, tag = "11")]
    pub defaults: Vec<AttributeProto>,
    #[prost(message, repeated, tag = "12")]
    pub value_info: Vec<ValueInfoProto>,
    #[prost(string, tag = "13")]
    pub overload: String,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct NodeProto {
    #[prost(string, repeated, tag = "1")]
    pub inputs: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub outputs: Vec<String>,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub op_type: String,
    #[prost(message, repeated, tag = "5")]
    pub attributes: Vec<AttributeProto>,
    #[prost(string, tag = "7")]
    pub domain: String,
    #[prost(string, tag = "8")]
    pub overload: String,
    #[prost(message, repeated, tag = "9")]
    pub metadata: Vec<RawEntry>,
}

impl NodeProto {
    pub fn metadata(&self, key: &str) -> Option<&str> {
        str::from_utf8(&self.metadata.iter().find(|entry| entry.key == key)?.value).ok()
    }

    pub fn subgraphs(&self) -> impl Iterator<Item = &GraphProto> {
        self.attributes.iter().flat_map(AttributeProto::subgraphs)
    }

    /// Those of the attributes that hold a single graph.
    pub fn graphs_mut(&mut self) -> impl Iterator<Item = &mut GraphProto> {
        self.attributes.iter_mut().filter_map(|attribute| attribute.graph.as_deref_mut())
    }

    /// How messages refer to the node, which the file may have left nameless.
    pub fn describe(&self) -> String {
        let op = self.op_type.escape_debug();
        match (self.name.as_str(), self.outputs.first()) {
            ("", Some(output)) => format!("the {op} node that computes '{}'", output.escape_debug()),
            (name, _) => format!("{op} node '{}'", name.escape_debug()),
        }
    }
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct AttributeProto {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(float, optional, tag = "2")]
    pub float: Option<f32>,
    #[prost(int64, optional, tag = "3")]
    pub int: Option<i64>,
    #[prost(bytes = "bytes", optional, tag = "4")]
    pub text: Option<Bytes>,
    #[prost(message, optional, boxed, tag = "5")]
    pub tensor: Option<Box<TensorProto>>,
    #[prost(message, optional, boxed, tag = "6")]
    pub graph: Option<Box<GraphProto>>,
    #[prost(float, repeated, tag = "7")]
    pub floats: Vec<f32>,
    #[prost(int64, repeated, tag = "8")]
    pub ints: Vec<i64>,
    #[prost(bytes = "bytes", repeated, tag = "9")]
    pub texts: Vec<Bytes>,
    #[prost(message, repeated, tag = "10")]
    pub tensors: Vec<TensorProto>,
    #[prost(message, repeated, tag = "11")]
    pub graphs: Vec<GraphProto>,
    #[prost(message, optional, boxed, tag = "14")]
    pub ty: Option<Box<TypeProto>>,
    #[prost(int32, tag = "20")]
    pub kind: i32,
    /// Inside a function, the attribute of the call that this one stands for.
    #[prost(string, tag = "21")]
    pub reference: String,
    #[prost(message, optional, boxed, tag = "22")]
    pub sparse_tensor: Option<Box<SparseTensorProto>>,
}

impl AttributeProto {
    pub const FLOAT: i32 = 1;
    pub const INT: i32 = 2;
    pub const TEXT: i32 = 3;
    pub const FLOATS: i32 = 6;
    pub const INTS: i32 = 7;
    pub const TEXTS: i32 = 8;
    pub const TENSORS: i32 = 9;

    pub fn subgraphs(&self) -> impl Iterator<Item = &GraphProto> {
        self.graph.as_deref().into_iter().chain(&self.graphs)
    }

    fn all_tensors(&self) -> impl Iterator<Item = &TensorProto> {
        let sparse = self.sparse_tensor.iter().flat_map(|sparse| sparse.parts());
        let nested = self.subgraphs().flat_map(GraphProto::tensors);
        self.tensor.as_deref().into_iter().chain(&self.tensors).chain(sparse).chain(nested)
    }
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TensorProto {
    #[prost(int64, repeated, tag = "1")]
    pub dims: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub element: i32,
    #[prost(float, repeated, tag = "4")]
    pub float_data: Vec<f32>,
    #[prost(int32, repeated, tag = "5")]
    pub int32_data: Vec<i32>,
    #[prost(bytes = "bytes", repeated, tag = "6")]
    pub string_data: Vec<Bytes>,
    #[prost(int64, repeated, tag = "7")]
    pub int64_data: Vec<i64>,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "bytes", tag = "9")]
    pub raw_data: Bytes,
    #[prost(double, repeated, tag = "10")]
    pub double_data: Vec<f64>,
    #[prost(uint64, repeated, tag = "11")]
    pub uint64_data: Vec<u64>,
    #[prost(message, repeated, tag = "13")]
    pub external_data: Vec<Entry>,
    /// ONNX's `data_location`, an enum of just DEFAULT (0) and EXTERNAL (1).
    #[prost(bool, tag = "14")]
    pub is_external: bool,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Entry {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

/// An [`Entry`] that is neither copied nor checked, since most are stack traces that nothing reads.
#[derive(Clone, PartialEq, Message)]
pub(super) struct RawEntry {
    #[prost(bytes = "bytes", tag = "1")]
    pub key: Bytes,
    #[prost(bytes = "bytes", tag = "2")]
    pub value: Bytes,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct SparseTensorProto {
    #[prost(message, optional, tag = "1")]
    pub values: Option<TensorProto>,
    #[prost(message, optional, tag = "2")]
    pub indices: Option<TensorProto>,
    #[prost(int64, repeated, tag = "3")]
    pub dims: Vec<i64>,
}

impl SparseTensorProto {
    fn parts(&self) -> impl Iterator<Item = &TensorProto> {
        self.values.iter().chain(&self.indices)
    }
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct ValueInfoProto {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, optional, tag = "2")]
    pub ty: Option<TypeProto>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TypeProto {
    #[prost(message, optional, tag = "1")]
    pub tensor: Option<TensorType>,
    #[prost(message, optional, tag = "4")]
    pub sequence: Option<()>,
    #[prost(message, optional, tag = "5")]
    pub map: Option<()>,
    #[prost(message, optional, tag = "8")]
    pub sparse_tensor: Option<()>,
    #[prost(message, optional, tag = "9")]
    pub optional: Option<()>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct TensorType {
    #[prost(int32, tag = "1")]
    pub element: i32,
    #[prost(message, optional, tag = "2")]
    pub shape: Option<Shape>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Shape {
    #[prost(message, repeated, tag = "1")]
    pub dims: Vec<Dimension>,
}

#[derive(Clone, PartialEq, Message)]
pub(super) struct Dimension {
    #[prost(int64, optional, tag = "1")]
    pub size: Option<i64>,
    #[prost(string, tag = "2")]
    pub name: String,
}
