// The sections that show where nodes run, and why.

/** tune has an estimate of its own, which counts int8 and the sizes of its samples. */
function header({ command, explanation, tuning }) {
  const { model, config, nnpa, devices = [], totals, partitions, assumed_dim: assumedDim } = explanation;
  const estimates = tuning ? { ...tuning, seconds: tuning.estimated_seconds } : explanation.estimates;
  const target = nnpa ? `NNPA ${nnpa.level}${nnpa.emulated ? " (emulated)" : ""}` : !devices.length && "CPU only";
  const facts = [
    `stickler ${command}`,
    target,
    !tuning && nnpa?.heuristic,
    ...devices.map((device) => device.description),
    tuning ? "the tuned config" : (config ?? "no config"),
    assumedDim && "dynamic dims are guessed",
  ];
  const arithmetic = (tally) => percent(share(totals, tally.operations));
  const all = total(totals, "nodes");
  const converted = size(totals.to_nnpa.bytes + totals.from_nnpa.bytes);
  const cards = [
    card("Nodes on NNPA", `${totals.nnpa.nodes} of ${all}`, `${totals.quantized.nodes} in int8`),
    card("Arithmetic on NNPA", arithmetic(totals.nnpa), `${arithmetic(totals.quantized)} in int8`),
    ...Object.entries(totals.devices ?? {}).map(([device, tally]) =>
      card(`Nodes on ${placeLabel(device)}`, `${tally.nodes} of ${all}`, `${arithmetic(tally)} of the arithmetic`),
    ),
    card("Partitions", partitions.length, `${converted} converted`),
    estimates &&
      card(
        `Estimated time on ${nnpa.level}`,
        duration(estimates.seconds),
        `${duration(estimates.cpu_only_seconds)} on its CPU alone`,
      ),
  ];
  const subtitle = html("p", {}, facts.filter(Boolean).join(" · "));
  return html("header", {}, html("h1", {}, model), subtitle, html("div", { class: "cards" }, cards));
}

function warningsSection({ explanation: { warnings } }) {
  return (
    warnings.length > 0 &&
    section(
      "warnings",
      "Warnings",
      null,
      warnings.map((text) => html("pre", {}, text)),
    )
  );
}

function nodeColumns({ nodes, totals, estimates, against }) {
  const reason = (node) =>
    node.reason + (node.unsupported ? `; cannot be compiled: ${node.unsupported}` : "");
  const nvdla = ({ nvdla: { chain, reason } }) => (chain === null ? `left out: ${reason}` : reason);
  const types = (node) => `${node.inputs.join(", ")} → ${node.outputs.join(", ")}`;
  const columns = [
    { heading: "Node", kind: "name", value: (node) => node.name, show: breakable },
    { heading: "Op", value: (node) => node.op, show: (op, node) => html("span", { title: types(node) }, op) },
    { heading: "Device", value: placeOf, show: tag },
    { heading: "Rule", kind: "number", value: (node) => node.rule },
    { heading: "Arithmetic", kind: "number", value: (node) => share(totals, node.operations), show: percent },
    estimates && {
      heading: "Est. time",
      kind: "number",
      value: (node) => node.estimated_seconds[node.device === "nnpa" ? "nnpa" : "cpu"],
      show: duration,
    },
    { heading: "Reason", kind: "prose", value: reason },
    against && { heading: "Against", value: (node) => placeOf(node.against), show: tag },
    against && { heading: "Reason there", kind: "prose", value: (node) => node.against.reason },
    nodes.some((node) => node.nvdla) && { heading: "NVDLA", value: nvdla },
  ];
  return columns.filter(Boolean);
}

/** Choosing a partition narrows the table to its nodes. */
function partitionAndNodeSections({ explanation }) {
  const { nodes, partitions, against, devices = [] } = explanation;
  const places = ["cpu", "nnpa", "int8", ...devices.map((device) => device.name)];
  const options = ["", ...places].map((value) => html("option", { value }, placeLabel(value) || "Any device"));
  const place = html("select", { "aria-label": "Device", onchange: () => table.update() }, options);
  const clear = html("button", { hidden: "", onclick: () => graph.choose(null) });
  const table = new Table("node", nodeColumns(explanation), nodes, [place, clear]);
  const graph = new PartitionGraph(explanation, (index) => {
    clear.hidden = index === null;
    clear.textContent = `Partition ${index} ✕`;
    table.update();
  });
  table.accepts = (node) =>
    (graph.chosen === null || node.partition === graph.chosen) &&
    ["", node.device, placeOf(node)].includes(place.value);

  const extent = partitions.length > MOST_TILES ? `The first ${counted(MOST_TILES, "partition")}, in` : "In";
  const caption = [
    ...places.map(tag),
    ` ${extent} the order that they run. Click one for its nodes and edges.`,
  ];
  return [
    section("partitions", "Partitions", caption, graph.element),
    section(
      "nodes",
      "Nodes",
      against && `Only those that run differently under ${against.config}.`,
      table.element,
    ),
  ];
}

function rulesSection({ explanation: { rules } }) {
  const matches = (count) => (count > 0 ? count : html("span", { class: "alarm" }, "none"));
  const columns = [
    { heading: "Rule", kind: "number", value: (rule) => rule.index },
    { heading: "Line", kind: "number", value: (rule) => rule.line },
    { heading: "Match and rewrite", kind: "name", value: (rule) => rule.summary },
    { heading: "Nodes", kind: "number", value: (rule) => rule.matches, show: matches },
  ];
  const table = new Table(
    "rule",
    columns,
    rules.map((rule, index) => ({ ...rule, index })),
  );
  return (
    rules.length > 0 &&
    section("rules", "Rules", "A node goes to the first rule that matches it.", table.element)
  );
}

function opTypesSection({ explanation: { op_types: opTypes, totals, devices = [] } }) {
  const columns = [
    { heading: "Op", value: (type) => type.op },
    { heading: "NNPA", kind: "number", value: (type) => type.nnpa },
    { heading: "In int8", kind: "number", value: (type) => type.quantized },
    ...devices.map(({ name }) => ({
      heading: placeLabel(name),
      kind: "number",
      value: (type) => new Map(Object.entries(type.devices ?? {})).get(name) ?? 0,
    })),
    { heading: "CPU", kind: "number", value: (type) => type.cpu },
    { heading: "Arithmetic", kind: "number", value: (type) => share(totals, type.operations), show: percent },
  ];
  return section("op-types", "Op types", null, new Table("op type", columns, opTypes).element);
}
