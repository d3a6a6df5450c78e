//! onnx-mlir's flags that do nothing here. In the tables, a final `=` marks a flag that needs a value.

use std::ffi::OsStr;

use crate::error::{Result, unsupported};

/// Flags that cannot be honoured, and why. Ignoring one would produce a different kind of output.
const REFUSED: &[(&str, &str)] = &[
    ("EmitZHighIR", "there is no ZHigh dialect; --EmitMLIR shows NNPA ops on tensors"),
    ("EmitZLowIR", "there is no ZLow dialect; --EmitLLVMIR shows the calls of zDNN"),
    ("append-decoding-strategy", "add an ArgMax over the last position's logits to the model instead"),
    ("replace-op-with-its-operand=", "take the node out of the model instead"),
];

/// Flags that change onnx-mlir's results but not ours, each with what Stickler always does.
const OVERRULED: &[(&str, &str)] = &[
    ("disable-quantization-zero-point", "zero points are always used"),
    ("nnpa-epsilon=", "nothing is added to the input of a reciprocal square root"),
    ("onnx-const-prop-round-fp-to-int", "a Cast to an integer always truncates"),
];

/// Flags that build timing into onnx-mlir's models. Ours always have it.
const TIMING: &[&str] = &["profile-ir=", "profile-ir-with-sig=", "InstrumentReportTime"];

/// Flags for tuning and debugging onnx-mlir, and the MLIR inside it.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "Xllc=", "Xopt=", "mllvm=", "allowSorting", "constants-to-file-single-threshold=",
    "constants-to-file-total-threshold=", "customEnvFlags=", "disable-constant-prop", "disable-krnl-op-fusion",
    "disable-memref-prefetch", "disable-recompose", "disable-simd",
    "do-not-emit-full-mlir-code", "enable-bound-check", "enable-compiler-stick-unstick", "enable-conv-opt-pass",
    "enable-debug-info", "enable-fast-math", "enable-safe-code-gen", "enable-timing",
    "enable-zhigh-decompose-stick-unstick", "enable-zhigh-perf-model", "enable-zhigh-to-onnx",
    "functions-to-decompose=", "instrument-onnx-node=", "instrument-ops=", "instrument-signature=",
    "instrument-stage=", "InstrumentAfterOp", "InstrumentBeforeOp", "InstrumentReportMemory",
    "invokeOnnxVersionConverter", "modelSize=",
    "disable-conv-to-matmul", "disable-zhigh-to-onnx", "nnpa-disable-shape-restriction",
    "nnpa-disable-compiler-stick-unstick", "nnpa-disable-zhigh-to-onnx", "nnpa-enable-scalar-bcast-binary",
    "nnpa-saturation", "onnx-const-prop-disable-pattern=", "onnx-const-prop-expansion-bound=",
    "onnx-op-stats=", "onnx-op-transform-report",
    "onnx-op-transform-threshold=", "preserveBitcode", "preserveLocations", "preserveMLIR",
    "repeatOnnxTransform=", "simd-data-layout",
    "store-constants-to-file", "useOnnxModelTypes", "verifyInputTensors",
    "decompose-op-in-onnx=", "disable-compiler-stick-unstick", "disable-zhigh-decompose-stick-unstick",
    "enable-krnl-buffer-reuse", "enable-parallel", "nnpa-cpu-dql", "nnpa-cpu-dql-scale",
    "nnpa-disable-construct-sdpa-3d", "nnpa-disable-expand-attention-mask",
    "nnpa-disable-fusion-op-stick-unstick", "nnpa-disable-hugepage-malloc", "onnx-hybrid-pass",
    "ops-for-call=", "parallelize-ops=", "report-heap-after=", "report-heap-before=",
    "disable-eliminate-write-only-alloc", "disable-fused-op", "EmitZNONE", "linalg-ops=", "test-compiler-opt",
    "use-linalg-path",
    "mlir-disable-threading", "mlir-elide-resource-strings-if-larger=",
    "mlir-pass-pipeline-crash-reproducer=", "mlir-pass-pipeline-local-reproducer", "mlir-pass-statistics",
    "mlir-pass-statistics-display=", "mlir-pretty-debuginfo", "mlir-print-assume-verified",
    "mlir-print-elementsattrs-with-hex-if-larger=",
    "mlir-print-ir-after-change", "mlir-print-ir-after-failure", "mlir-print-ir-before=",
    "mlir-print-ir-before-all", "mlir-print-ir-module-scope", "mlir-print-ir-tree-dir=", "mlir-print-local-scope",
    "mlir-print-op-generic", "mlir-print-op-on-diagnostic", "mlir-print-skip-regions",
    "mlir-print-stacktrace-on-diagnostic", "mlir-print-unique-ssa-ids", "mlir-print-value-users",
    "mlir-use-nameloc-as-prefix",
];

#[derive(Clone, Copy)]
pub(super) struct ForeignFlag {
    pub name: &'static str,
    pub needs_value: bool,
    answer: Answer,
}

#[derive(Clone, Copy)]
enum Answer {
    Refused(&'static str),
    Overruled(&'static str),
    Timing,
    Ignored,
}

impl ForeignFlag {
    pub fn all() -> impl Iterator<Item = Self> {
        let refused = REFUSED.iter().map(|&(entry, reason)| (entry, Answer::Refused(reason)));
        let overruled = OVERRULED.iter().map(|&(entry, instead)| (entry, Answer::Overruled(instead)));
        let timing = TIMING.iter().map(|&entry| (entry, Answer::Timing));
        let ignored = IGNORED.iter().map(|&entry| (entry, Answer::Ignored));
        refused.chain(overruled).chain(timing).chain(ignored).map(|(entry, answer)| Self {
            name: entry.trim_end_matches('='),
            needs_value: entry.ends_with('='),
            answer,
        })
    }

    /// The warning for this flag with this value, or the error.
    pub fn warning(&self, value: &OsStr) -> Result<String> {
        let (name, is_off) = (self.name, value == "0" || value.eq_ignore_ascii_case("false"));
        match self.answer {
            Answer::Refused(reason) if !is_off => Err(unsupported!("--{name} is not supported: {reason}")),
            Answer::Overruled(instead) if !is_off => {
                Ok(format!("{}, so results may differ from onnx-mlir's: {instead}", no_effect(name)))
            }
            Answer::Timing if !is_off && !value.eq_ignore_ascii_case("none") => Ok(format!(
                "{}; for times by node, set STICKLER_PROFILE=FILE when the model runs",
                no_effect(name)
            )),
            _ => Ok(no_effect(name)),
        }
    }
}

pub(super) fn no_effect(flag: &str) -> String {
    format!("--{flag} is a flag of onnx-mlir's that has no effect here")
}
