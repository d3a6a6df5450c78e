"""Compares the table of signatures on standard input with ONNX's and ONNX Runtime's schemas.

A signature must admit all that any version of its op allows. It may add only what EXTENSIONS lists.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import onnx.defs
from onnxruntime.capi import _pybind_state as runtime

OLDEST_OPSET = 7
FLOATS = {"float", "double", "float16", "bfloat16"}
INTEGERS = {f"{sign}int{bits}" for sign in ["", "u"] for bits in [8, 16, 32, 64]}
ELEMENTS = FLOATS | INTEGERS | {"bool"}
CLASSES = {
    "any": ELEMENTS,
    "mixed": ELEMENTS,
    "number": FLOATS | INTEGERS,
    "float": FLOATS,
    "integer": INTEGERS,
    "bool": {"bool"},
    "f32": {"float"},
    "i32": {"int32"},
    "i64": {"int64"},
    "ui8": {"uint8"},
    "string": set(),
}
# The verifier's names for the kinds of attributes, where they are not ONNX's.
KINDS = {"element": "int", "type_proto": "int", "sparse_tensor": "tensor"}

# The operands, results and attributes that no schema has.
EXTENSIONS = {
    # For onnx-mlir's onnx.RMSLayerNormalization.
    "RMSNormalization": {"B", "InvStdDev"},
    # For onnx-mlir's onnx.Dim.
    "Shape": {"axis"},
    # For tables of 4-bit types, which import turns into bytes.
    "com.microsoft.GatherBlockQuantized": {"default_zero_point"},
}


@dataclass
class Entry:
    """One `name: kind` of a signature."""

    name: str
    suffix: str
    kind: str


def entries(text: str) -> list[Entry]:
    return [Entry(*found) for found in re.findall(r"(\w+)([?+*!]?): (\w+)", text)]


def schemas_by_name() -> dict[str, list[Any]]:
    """Every version of each op that is in effect from the oldest supported opset on."""
    found: dict[str, list[Any]] = defaultdict(list)
    for schema in sorted(onnx.defs.get_all_schemas_with_history(), key=lambda each: each.since_version):
        if schema.domain == "":
            if schema.since_version <= OLDEST_OPSET:
                found[schema.name].clear()
            found[schema.name].append(schema)
        elif schema.domain == "ai.onnx.ml":
            found[f"{schema.domain}.{schema.name}"].append(schema)
    for schema in runtime.get_all_operator_schema():
        if schema.domain == "com.microsoft":
            found[f"{schema.domain}.{schema.name}"].append(schema)
    return found


def elements_of(formal: Any) -> set[str]:
    return {element for element in ELEMENTS if f"tensor({element})" in formal.types}


def type_variable(formal: Any) -> str:
    return str(formal.type_str if hasattr(formal, "type_str") else formal.typeStr)


def is_homogeneous(formal: Any) -> bool:
    return bool(formal.is_homogeneous if hasattr(formal, "is_homogeneous") else formal.isHomogeneous)


def compare_values(
    ours: list[Entry], formals: list[Any], operands: list[Entry], inputs: list[Any]
) -> Iterator[str]:
    """Compares the operands, or the results, with those of one schema."""
    repeats = ours != [] and ours[-1].suffix in ["+", "*"]
    if len(formals) > len(ours) and not repeats:
        yield f"lacks {formals[len(ours)].name}"
        return
    for entry in ours[len(formals) :]:
        if entry.suffix not in ["?", "*"]:
            yield f"requires {entry.name}, which this version lacks"
    positions = {entry.name: position for position, entry in enumerate(operands)}
    for position, formal in enumerate(formals):
        entry = ours[min(position, len(ours) - 1)]
        if formal.option.name == "Optional" and entry.suffix != "?" and entry.kind != "mixed":
            yield f"requires {entry.name}, which is optional"
        if formal.option.name == "Variadic" and entry.suffix not in ["+", "*"]:
            yield f"does not repeat {entry.name}"
        if formal.option.name == "Variadic" and not is_homogeneous(formal) and entry.kind != "mixed":
            yield f"gives all of {entry.name} one element type"
        kind = entry.kind
        while kind not in CLASSES:
            source = inputs[positions[kind]]
            is_one_type = len(elements_of(formal) | elements_of(source)) == 1
            if type_variable(source) != type_variable(formal) and not is_one_type:
                yield f"ties {entry.name} to {kind}"
            kind = operands[positions[kind]].kind
        if refused := elements_of(formal) - CLASSES[kind]:
            yield f"refuses {sorted(refused)} for {entry.name}"


def compare_attributes(ours: list[Entry], schema: Any) -> Iterator[str]:
    kinds = {entry.name: KINDS.get(entry.kind, entry.kind) for entry in ours}
    for name, attribute in schema.attributes.items():
        kind = attribute.type.name.lower()
        if kinds.get(name) != KINDS.get(kind, kind):
            yield f"lacks the attribute {name}: {kind}"
    for entry in ours:
        attribute = schema.attributes.get(entry.name)
        if entry.suffix == "!" and not (attribute and attribute.required):
            yield f"requires the attribute {entry.name}"


def too_lenient(ours: list[Entry], versions: list[list[Any]]) -> Iterator[str]:
    for position, entry in enumerate(ours):
        options = {each[position].option.name if position < len(each) else "Absent" for each in versions}
        if options == {"Single"} and entry.suffix:
            yield f"does not require exactly one {entry.name}"


def compare(name: str, signature: str, attribute_list: str, schemas: list[Any]) -> Iterator[str]:
    operands, results = map(entries, signature.split("->"))
    attributes = entries(attribute_list)
    for schema in schemas:
        faults = [
            *compare_values(operands, schema.inputs, operands, schema.inputs),
            *compare_values(results, schema.outputs, operands, schema.inputs),
            *compare_attributes(attributes, schema),
        ]
        yield from (f"version {schema.since_version}: {fault}" for fault in faults)

    yield from too_lenient(operands, [schema.inputs for schema in schemas])
    yield from too_lenient(results, [schema.outputs for schema in schemas])
    for entry in attributes:
        versions = [schema.attributes.get(entry.name) for schema in schemas]
        if entry.suffix != "!" and all(attribute and attribute.required for attribute in versions):
            yield f"does not require the attribute {entry.name}"
    extra = operands[max(len(schema.inputs) for schema in schemas) :]
    extra += results[max(len(schema.outputs) for schema in schemas) :]
    extra += [entry for entry in attributes if all(entry.name not in each.attributes for each in schemas)]
    if {entry.name for entry in extra} != EXTENSIONS.get(name, set()):
        yield f"adds {[entry.name for entry in extra]}"


def main() -> None:
    table = sys.stdin.read().split("\n## Signatures")[1]
    rows = re.findall(r"^\| ([\w.]+) \| `(.*?)` \|(.*)\|$", table, re.MULTILINE)
    schemas = schemas_by_name()
    # An op that is newer than the installed packages has no schema.
    known = [row for row in rows if row[0] in schemas]
    assert len(known) > 200, f"only {len(known)} signatures were compared"
    faults = [
        f"{name}: {fault}"
        for name, signature, attributes in known
        for fault in compare(name, signature, attributes, schemas[name])
    ]
    assert not faults, "\n".join(faults)


if __name__ == "__main__":
    main()
