//! The page of supported ops, printed from the op records and the accelerators' tables.

use itertools::Itertools;

use crate::nnpa::NnpaOp;
use crate::nvdla::NvdlaOp;
use crate::ops::{ImportForm, OpRecord};

const INTRODUCTION: &str = "\
# Supported ops

`stickler ops` prints this page from the compiler's own tables. To refresh it, run
`stickler ops > docs/ops.md`.

- **CPU** takes each op below in every version from opset 7 on, on tensors of float, double, float16,
  bfloat16, bool and 8- to 64-bit integers. Sizes may be dynamic, but every rank must be known at
  compile time. Some ops also take [strings and narrower types](types.md), or
  [sequences and optionals](control-flow.md#sequences-and-optionals).
- **NNPA** takes f32 and float16 data within the sizes of its level. The column gives the first level, z16 or z17.
- **NVDLA** takes f32 data of a static shape, within the hardware's [limits](nvdla.md#limits).

A rule's `node_type` is `onnx.` and the op's name, or the name in brackets for the opsets given there.
For an op outside `ai.onnx` it is `onnx.Custom`, unless [import replaces the op](models.md#onnx-runtimes-ops).
The ops of the domain `stickler` are Stickler's own: steps of [attention](models.md#attention) and of
[classical models](classical.md#placing), and the check of [dim names](models.md#dim-names).
[Conformance](conformance.md) says how the ops are tested.
";

const SIGNATURES: &str = "
## Signatures

Ops are [verified](models.md#verification) against this table. A row covers all versions of its op.

- An operand or result with `?` may be `none` or left off the end. One with `+` repeats once or more, and
  one with `*` any number of times.
- Its elements are of one type, of a class, or the same as those of the operand that is named. `number`
  leaves out bool. Repeated values share an element type, unless they are `mixed`.
- Strings and the [narrow types](types.md) are in no class but `any` and `mixed`, unless it says `or narrow`.
- An attribute with `!` is required. A `graph` is a region, and an `element` is a type or its ONNX number.

| Op | Operands and results | Attributes |
| --- | --- | --- |
";

pub(crate) fn supported_ops() -> String {
    let records = OpRecord::all().sorted_by_key(|record| (record.domain, record.name));
    let mut page = INTRODUCTION.to_owned();
    for (domain, records) in &records.clone().chunk_by(|record| record.domain) {
        let title = if domain.is_empty() { "ai.onnx" } else { domain };
        page += &format!("\n## {title}\n\n| Op | CPU | NNPA | NVDLA |\n| --- | --- | --- | --- |\n");
        page.extend(records.map(row));
    }
    page += SIGNATURES;
    page.extend(records.map(signature_row));
    page
}

fn signature_row(record: &OpRecord) -> String {
    let name = [record.domain, record.name].iter().filter(|part| !part.is_empty()).join(".");
    let attributes =
        if record.attributes.is_empty() { String::new() } else { format!("`{}` ", record.attributes) };
    format!("| {name} | `{}` | {attributes}|\n", record.signature)
}

fn row(record: &OpRecord) -> String {
    let standard = record.domain.is_empty().then_some(record.name);
    let cpu = if record.limits.is_empty() { "yes".to_owned() } else { format!("yes: {}", record.limits) };
    let nnpa = standard.and_then(NnpaOp::find).map(|row| format!("{}: {}", row.level, row.conditions));
    let nvdla = standard.and_then(NvdlaOp::find).map(|row| row.conditions);
    format!(
        "| {} | {cpu} | {} | {} |\n",
        names(record),
        nnpa.as_deref().unwrap_or("no"),
        nvdla.unwrap_or("no")
    )
}

fn names(record: &OpRecord) -> String {
    let form = |&(last_opset, name): &(i64, &str)| match last_opset {
        i64::MAX => format!("`{name}` with one output"),
        _ => format!("`{name}` up to {last_opset}"),
    };
    match record.forms {
        [] => match record.import_form {
            ImportForm::Custom => record.name.to_owned(),
            ImportForm::Standard => format!("{} (imported as the standard op)", record.name),
            ImportForm::Expanded(_) => format!("{} (imported as several ops)", record.name),
        },
        forms => format!("{} ({})", record.name, forms.iter().map(form).join(", ")),
    }
}
