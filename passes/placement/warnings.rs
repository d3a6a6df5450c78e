//! Tells the user where a placement is not what the config or the flags asked for.

use std::collections::BTreeMap;

use super::quantize::{QUANTIZED_OP_TYPE, covers_products};
use super::{Placed, Placement, Reason};
use crate::config::{Config, Device, Rewrite, RuleId};
use crate::nnpa::{Level, Refusal, Scales};
use crate::ops::describe;

/// A saved config has a rule per node, and could otherwise fill the screen.
const MOST_LISTED: usize = 20;

impl Placement {
    /// `folded` names the nodes that were removed before placement.
    pub fn warnings(&self, config: &Config, folded: &[String]) -> Vec<String> {
        let mut warnings = self.flag_warnings();
        warnings.extend(self.idle_config_warning(config).or_else(|| self.idle_rule_warning(config)));
        warnings.extend(self.matches(config).warnings(folded).iter().map(ToString::to_string));
        if self.settings.level.is_some() {
            let asker = |node: &Placed| node.ruled.quantize.and(node.rule);
            warnings.extend(self.grouped(
                config,
                "cannot be quantized",
                Placed::unmet_quantize_request,
                asker,
            ));
        }
        warnings
    }

    /// Nodes that were sent to an accelerator and cannot run there. `"device": "nnpa"` means "on NNPA if
    /// possible", so these are remarks and not warnings.
    pub fn fallbacks(&self, config: &Config) -> Vec<String> {
        self.grouped(config, "will run on the CPU", Placed::fallback, |node| node.ruled.device.and(node.rule))
    }

    /// The same as [`Self::fallbacks`], as one MLIR remark at each node.
    pub fn emit_fallback_remarks(&self) {
        for (op, refusal) in self.nodes.iter().filter_map(|node| Some((node.op, node.fallback()?))) {
            op.location().remark(&format!("{} will run on the CPU: {refusal}", describe(op)));
        }
    }

    /// Nodes that were sent to NNPA although they need a number outside its range. The config is
    /// valid, so `--strict-config` leaves these as warnings.
    pub fn range_warnings(&self, config: &Config) -> Vec<String> {
        let asker = |node: &Placed| node.rule.filter(|_| node.ruled != Rewrite::default());
        self.grouped(config, "may give wrong results on NNPA", Placed::overruled_hazard, asker)
    }

    fn flag_warnings(&self) -> Vec<String> {
        let (settings, mut warnings) = (&self.settings, Vec::new());
        let op_types = &settings.quantized_op_types;
        match (settings.quantize_by_default, settings.level) {
            (false, _) if op_types.is_empty() => {}
            (false, _) => {
                warnings.push("--nnpa-quant-op-types has no effect without --nnpa-quant-dynamic".to_owned());
            }
            (true, None) => {
                warnings.push("--nnpa-quant-dynamic has no effect without --maccel=NNPA".to_owned())
            }
            (true, Some(Level::Z16)) => warnings.push(
                "--nnpa-quant-dynamic has no effect: z16 has no int8 arithmetic; use --march=z17".to_owned(),
            ),
            (true, Some(Level::Z17)) => {
                let idle = op_types.iter().filter(|&name| !covers_products(std::slice::from_ref(name)));
                warnings.extend(idle.map(|name| {
                    format!(
                        "--nnpa-quant-op-types: {name:?} has no effect; \
                         only {QUANTIZED_OP_TYPE} does, and it covers Gemm too"
                    )
                }));
            }
        }
        if settings.level.is_none() && !settings.workload.profiles.is_empty() {
            warnings.push("--cost-profile has no effect without --maccel=NNPA".to_owned());
        }
        let is_scaled = |node: &Placed| node.is_quantized() && node.quantization.is_dynamic();
        if settings.scales == Some(Scales::Vector) && !self.nodes.iter().any(is_scaled) {
            warnings.push(
                "vector scales have no effect, since no product of floats is quantized; use --nnpa-quant-dynamic or a rule"
                    .to_owned(),
            );
        }
        warnings
    }

    fn idle_config_warning(&self, config: &Config) -> Option<String> {
        let needs_nnpa =
            |node: &Placed| node.ruled.device == Some(Device::Nnpa) || node.ruled.quantize == Some(true);
        let names_nvdla = |node: &Placed| node.ruled.device == Some(Device::Nvdla);
        let has_other_use = self.settings.has_sidecar && !self.nodes.iter().any(needs_nnpa)
            || self.nodes.iter().any(names_nvdla);
        let message =
            "rules do not place or quantize nodes without --maccel=NNPA; everything runs on the CPU";
        (self.settings.accelerators().is_empty() && config.rule_count() > 0 && !has_other_use)
            .then(|| config.diagnostic_at_rule(RuleId::new(0), message).to_string())
    }

    /// At the first rule that asks for an accelerator that is off.
    fn idle_rule_warning(&self, config: &Config) -> Option<String> {
        self.nodes.iter().find_map(|node| {
            let off = match node.ruled {
                Rewrite { device: Some(Device::Nvdla), .. } if node.reason == Reason::NoAccelerator => {
                    "NVDLA"
                }
                Rewrite { device: Some(Device::Nnpa), .. } | Rewrite { quantize: Some(true), .. }
                    if self.settings.level.is_none() =>
                {
                    "NNPA"
                }
                _ => return None,
            };
            let message = format!("this rule needs {off}, which is off; add it to --maccel");
            Some(config.diagnostic_at_rule(node.rule?, &message).to_string())
        })
    }

    /// One message for the nodes that share a rule and a cause, shown at that rule.
    fn grouped(
        &self,
        config: &Config,
        outcome: &str,
        cause: fn(&Placed) -> Option<&Refusal>,
        asker: fn(&Placed) -> Option<RuleId>,
    ) -> Vec<String> {
        let mut groups = BTreeMap::<(Option<RuleId>, String), Vec<&Placed>>::new();
        for (node, refusal) in self.nodes.iter().filter_map(|node| Some((node, cause(node)?))) {
            groups.entry((asker(node), refusal.to_string())).or_default().push(node);
        }
        let unlisted: usize = groups.values().skip(MOST_LISTED).map(Vec::len).sum();
        let listed = groups.into_iter().take(MOST_LISTED).map(|((rule, cause), nodes)| {
            let others =
                if nodes.len() > 1 { format!(" and {} more", nodes.len() - 1) } else { String::new() };
            let message = format!("{}{others} {outcome}: {cause}", describe(nodes[0].op));
            match rule {
                Some(rule) => config.diagnostic_at_rule(rule, &message).to_string(),
                None => format!("{}{message}", nodes[0].op.location().prefix()),
            }
        });
        let rest =
            (unlisted > 0).then(|| format!("{unlisted} more {outcome}; `stickler explain` lists them"));
        listed.chain(rest).collect()
    }
}
