//! What the kernel generator knows about a CPU.

use serde::{Deserialize, Serialize};

/// A way to multiply small integers and add neighbouring products in one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DotKind {
    /// Adds four products of unsigned and signed bytes to each lane of a sum.
    Fused,
    /// Gives the sums of two products of 16-bit integers.
    Pairs,
    /// The instruction of `Pairs`, used twice on bytes that are widened first.
    Widened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dot {
    pub kind: DotKind,
    /// LLVM's name for the instruction.
    pub intrinsic: &'static str,
}

impl Dot {
    /// How many steps of depth a contraction takes at once.
    pub fn group(dot: Option<Self>) -> i64 {
        match dot.map(|dot| dot.kind) {
            None => 1,
            Some(DotKind::Pairs) => 2,
            Some(DotKind::Fused | DotKind::Widened) => 4,
        }
    }
}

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
    fused_dot: Option<&'static str>,
    pair_dot: Option<&'static str>,
    /// A size that the second-level caches of such CPUs do not fall below.
    pub cache_bytes: i64,
    /// Without this, nothing is tiled, unrolled or transposed.
    pub optimize: bool,
    /// The LLVM features that the code may use, with commas.
    pub features: String,
}

impl Target {
    pub fn dot(&self, kind: DotKind) -> Option<Dot> {
        let intrinsic = if kind == DotKind::Fused { self.fused_dot } else { self.pair_dot };
        Some(Dot { kind, intrinsic: intrinsic? })
    }

    pub fn new(TargetName { triple, features, unoptimized }: &TargetName) -> Self {
        let enabled: Vec<_> = features.split(',').filter(|feature| feature.starts_with('+')).collect();
        let has = |name: &str| enabled.iter().any(|feature| &feature[1..] == name);
        let baseline = Self {
            lanes: 4,
            registers: 32,
            has_fma: true,
            has_masks: false,
            has_truncating_stores: has("avx512f"),
            fused_dot: None,
            pair_dot: None,
            cache_bytes: 512 << 10,
            optimize: !unoptimized,
            features: enabled.join(","),
        };
        if !triple.starts_with("x86_64") {
            return baseline;
        }
        if has("avx512f") && has("avx512bw") {
            return Self {
                lanes: 16,
                has_masks: true,
                fused_dot: has("avx512vnni").then_some("llvm.x86.avx512.vpdpbusd.512"),
                pair_dot: Some("llvm.x86.avx512.pmaddw.d.512"),
                cache_bytes: 1 << 20,
                ..baseline
            };
        }
        let (lanes, pair_dot) = match (has("avx"), has("avx2")) {
            (_, true) => (8, Some("llvm.x86.avx2.pmadd.wd")),
            (true, false) => (8, None),
            (false, false) => (4, Some("llvm.x86.sse2.pmadd.wd")),
        };
        Self {
            lanes,
            registers: 16,
            has_fma: has("fma"),
            fused_dot: has("avxvnni").then_some("llvm.x86.avx512.vpdpbusd.256"),
            pair_dot,
            ..baseline
        }
    }
}
