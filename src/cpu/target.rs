//! What the kernel generator knows about a CPU.

use serde::{Deserialize, Serialize};

use super::dot::DotInstructions;

/// A target as options and the `kernel.target` attribute give it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TargetName {
    pub triple: String,
    /// LLVM's list, such as `+avx2,+fma`, with implied features spelt out.
    pub features: String,
    pub unoptimized: bool,
}

impl Default for TargetName {
    fn default() -> Self {
        Self { triple: "x86_64".into(), features: String::new(), unoptimized: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// How many 32-bit numbers fill a vector register.
    pub lanes: i64,
    pub registers: i64,
    pub has_fma: bool,
    /// Whether a masked load or store costs no more than a plain one.
    pub has_masks: bool,
    /// Whether one instruction can truncate integers and store them under a mask.
    pub has_truncating_stores: bool,
    pub dots: Option<DotInstructions>,
    /// Whether it has IBM Z's instructions that convert to and from DLFloat16.
    pub converts_dlfloat16: bool,
    /// A size that the second-level caches of such CPUs do not fall below.
    pub cache_bytes: i64,
    /// Without this, nothing is tiled, unrolled or transposed.
    pub optimize: bool,
    /// The LLVM features that the code may use, with commas.
    pub features: String,
}

impl Target {
    pub fn new(TargetName { triple, features, unoptimized }: &TargetName) -> Self {
        let enabled: Vec<_> = features.split(',').filter(|feature| feature.starts_with('+')).collect();
        let has = |name: &str| enabled.iter().any(|feature| &feature[1..] == name);
        let baseline = Self {
            lanes: 4,
            registers: 32,
            has_fma: true,
            has_masks: false,
            has_truncating_stores: has("avx512f"),
            dots: None,
            converts_dlfloat16: false,
            cache_bytes: 512 << 10,
            optimize: !unoptimized,
            features: enabled.join(","),
        };
        if triple.starts_with("s390x") {
            return Self {
                dots: has("vector").then_some(DotInstructions::Z),
                converts_dlfloat16: has("nnp-assist"),
                cache_bytes: 2 << 20,
                ..baseline
            };
        }
        if triple.starts_with("aarch64") {
            let dots = Some(DotInstructions::Arm {
                has_fours: has("dotprod"),
                has_mixed_signs: has("dotprod") && has("i8mm"),
            });
            return Self { dots, ..baseline };
        }
        if !triple.starts_with("x86_64") {
            return baseline;
        }
        let dots = |has_vnni| Some(DotInstructions::X86 { has_bytes: has("ssse3"), has_vnni });
        if has("avx512f") && has("avx512bw") {
            let dots = dots(has("avx512vnni"));
            return Self { lanes: 16, has_masks: true, dots, cache_bytes: 1 << 20, ..baseline };
        }
        let (lanes, dots) = match (has("avx"), has("avx2")) {
            (_, true) => (8, dots(has("avxvnni"))),
            (true, false) => (8, None),
            (false, false) => (4, dots(false)),
        };
        Self { lanes, registers: 16, has_fma: has("fma"), dots, ..baseline }
    }
}
