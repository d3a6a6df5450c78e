//! The names that ONNX's fields have in JSON. All are here, so that a misspelt one is an error.

pub(super) struct Message {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// The fields that import has no use for.
    pub skipped: &'static [&'static str],
}

pub(super) struct Field {
    pub tag: u32,
    pub name: &'static str,
    pub kind: Kind,
    pub is_list: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    I32,
    I64,
    U64,
    F32,
    F64,
    Text,
    Bytes,
    /// The names of the numbers from 0.
    Enum(&'static [&'static str]),
    Nested(&'static Message),
}

use Kind::{Bytes, Enum, F32, F64, I32, I64, Nested, Text, U64};

const fn one(tag: u32, name: &'static str, kind: Kind) -> Field {
    Field { tag, name, kind, is_list: false }
}

const fn list(tag: u32, name: &'static str, kind: Kind) -> Field {
    Field { tag, name, kind, is_list: true }
}

/// `AttributeProto.AttributeType`. The text syntax has the same names in lower case.
pub(super) const ATTRIBUTE_KINDS: [&str; 15] = [
    "UNDEFINED",
    "FLOAT",
    "INT",
    "STRING",
    "TENSOR",
    "GRAPH",
    "FLOATS",
    "INTS",
    "STRINGS",
    "TENSORS",
    "GRAPHS",
    "SPARSE_TENSOR",
    "SPARSE_TENSORS",
    "TYPE_PROTO",
    "TYPE_PROTOS",
];

pub(super) static MODEL: Message = Message {
    name: "an ONNX model",
    fields: &[
        one(1, "ir_version", I64),
        one(7, "graph", Nested(&GRAPH)),
        list(8, "opset_import", Nested(&OPSET)),
        list(25, "functions", Nested(&FUNCTION)),
    ],
    skipped: &[
        "producer_name",
        "producer_version",
        "domain",
        "model_version",
        "doc_string",
        "metadata_props",
        "training_info",
        "configuration",
    ],
};

static OPSET: Message =
    Message { name: "an opset", fields: &[one(1, "domain", Text), one(2, "version", I64)], skipped: &[] };

static GRAPH: Message = Message {
    name: "a graph",
    fields: &[
        list(1, "node", Nested(&NODE)),
        list(5, "initializer", Nested(&TENSOR)),
        list(11, "input", Nested(&VALUE)),
        list(12, "output", Nested(&VALUE)),
        list(13, "value_info", Nested(&VALUE)),
        list(15, "sparse_initializer", Nested(&SPARSE_TENSOR)),
    ],
    skipped: &["name", "doc_string", "quantization_annotation", "metadata_props"],
};

static FUNCTION: Message = Message {
    name: "a function",
    fields: &[
        one(1, "name", Text),
        list(4, "input", Text),
        list(5, "output", Text),
        list(7, "node", Nested(&NODE)),
        list(9, "opset_import", Nested(&OPSET)),
        one(10, "domain", Text),
        list(11, "attribute_proto", Nested(&ATTRIBUTE)),
        list(12, "value_info", Nested(&VALUE)),
        one(13, "overload", Text),
    ],
    skipped: &["attribute", "doc_string", "metadata_props"],
};

static NODE: Message = Message {
    name: "a node",
    fields: &[
        list(1, "input", Text),
        list(2, "output", Text),
        one(3, "name", Text),
        one(4, "op_type", Text),
        list(5, "attribute", Nested(&ATTRIBUTE)),
        one(7, "domain", Text),
        one(8, "overload", Text),
        list(9, "metadata_props", Nested(&ENTRY)),
    ],
    skipped: &["doc_string", "device_configurations"],
};

static ATTRIBUTE: Message = Message {
    name: "an attribute",
    fields: &[
        one(1, "name", Text),
        one(2, "f", F32),
        one(3, "i", I64),
        one(4, "s", Bytes),
        one(5, "t", Nested(&TENSOR)),
        one(6, "g", Nested(&GRAPH)),
        list(7, "floats", F32),
        list(8, "ints", I64),
        list(9, "strings", Bytes),
        list(10, "tensors", Nested(&TENSOR)),
        list(11, "graphs", Nested(&GRAPH)),
        one(14, "tp", Nested(&TYPE)),
        one(20, "type", Enum(&ATTRIBUTE_KINDS)),
        one(21, "ref_attr_name", Text),
        one(22, "sparse_tensor", Nested(&SPARSE_TENSOR)),
    ],
    skipped: &["doc_string", "type_protos", "sparse_tensors"],
};

static TENSOR: Message = Message {
    name: "a tensor",
    fields: &[
        list(1, "dims", I64),
        one(2, "data_type", I32),
        list(4, "float_data", F32),
        list(5, "int32_data", I32),
        list(6, "string_data", Bytes),
        list(7, "int64_data", I64),
        one(8, "name", Text),
        one(9, "raw_data", Bytes),
        list(10, "double_data", F64),
        list(11, "uint64_data", U64),
        list(13, "external_data", Nested(&ENTRY)),
        one(14, "data_location", Enum(&["DEFAULT", "EXTERNAL"])),
    ],
    skipped: &["segment", "doc_string", "metadata_props"],
};

static SPARSE_TENSOR: Message = Message {
    name: "a sparse tensor",
    fields: &[one(1, "values", Nested(&TENSOR)), one(2, "indices", Nested(&TENSOR)), list(3, "dims", I64)],
    skipped: &[],
};

static ENTRY: Message =
    Message { name: "an entry", fields: &[one(1, "key", Text), one(2, "value", Text)], skipped: &[] };

static VALUE: Message = Message {
    name: "a value",
    fields: &[one(1, "name", Text), one(2, "type", Nested(&TYPE))],
    skipped: &["doc_string", "metadata_props"],
};

static TYPE: Message = Message {
    name: "a type",
    fields: &[
        one(1, "tensor_type", Nested(&TENSOR_TYPE)),
        one(4, "sequence_type", Nested(&CONTAINER_TYPE)),
        one(5, "map_type", Nested(&MAP_TYPE)),
        one(8, "sparse_tensor_type", Nested(&TENSOR_TYPE)),
        one(9, "optional_type", Nested(&CONTAINER_TYPE)),
    ],
    skipped: &["denotation", "opaque_type"],
};

static TENSOR_TYPE: Message = Message {
    name: "a tensor's type",
    fields: &[one(1, "elem_type", I32), one(2, "shape", Nested(&SHAPE))],
    skipped: &[],
};

static CONTAINER_TYPE: Message =
    Message { name: "a sequence or optional", fields: &[one(1, "elem_type", Nested(&TYPE))], skipped: &[] };

static MAP_TYPE: Message = Message {
    name: "a map's type",
    fields: &[one(1, "key_type", I32), one(2, "value_type", Nested(&TYPE))],
    skipped: &[],
};

static SHAPE: Message = Message { name: "a shape", fields: &[list(1, "dim", Nested(&DIM))], skipped: &[] };

static DIM: Message = Message {
    name: "a dim",
    fields: &[one(1, "dim_value", I64), one(2, "dim_param", Text)],
    skipped: &["denotation"],
};
