// The tables of nodes, crossings, partitions, rules and op types.

/** A column of the links that `item` gives, by name. */
function nameColumn(heading, item) {
  return { heading, kind: "name", value: (row) => item(row)?.name, show: (_, row) => nameLink(item(row)) };
}

/** The same by number. */
function numberColumn(heading, item) {
  const show = (_, row) => numberLink(item(row));
  return { heading, kind: "number", term: heading.toLowerCase(), value: (row) => item(row)?.index, show };
}

function arithmeticColumn() {
  const value = ({ operations }) => (isPresent(operations) ? share(explanation.totals, operations) : null);
  return { heading: "Arithmetic", kind: "number", value, show: percent };
}

function reasonColumn(heading, value, rules) {
  return { heading, kind: "prose", value, show: (reason) => withLinks(reason, rules) };
}

function nodeColumns() {
  const { estimates, against, profile } = explanation;
  const reason = (node) =>
    node.reason + (node.unsupported ? `; cannot be compiled: ${node.unsupported}` : "");
  const side = (node) => (node.device === "nnpa" ? "nnpa" : "cpu");
  const isMeasured = (node) => node.estimated_seconds.measured?.includes(side(node));
  const otherPlace = (place, node) => (node.isChanged ? html("mark", {}, "≠ ", tag(place)) : "same");
  return [
    nameColumn("Node", (node) => node),
    { heading: "Op", value: (node) => node.op },
    { heading: "Device", value: (node) => node.place, show: tag },
    against && {
      heading: `Under ${tail(against.config, LONGEST_LABEL)}`,
      value: (node) => node.otherPlace,
      show: otherPlace,
    },
    numberColumn("Rule", (node) => node.rule),
    numberColumn("Partition", (node) => node.partition),
    !against && arithmeticColumn(),
    !against &&
      estimates && {
        heading: profile ? "Time" : "Est. time",
        kind: "number",
        value: (node) => node.estimated_seconds?.[side(node)],
        show: (seconds, node) =>
          duration(seconds) + (profile ? (isMeasured(node) ? " measured" : " est.") : ""),
      },
    reasonColumn("Reason", reason, model.rules),
    against && reasonColumn("Reason there", (node) => node.against?.reason, model.otherRules),
    model.nodes.some((node) => node.nvdla) &&
      reasonColumn("NVDLA", (node) => node.nvdla && nvdlaText(node.nvdla)),
  ];
}

function checkboxFilter(key, label, test) {
  const control = html("input", { type: "checkbox", checked: "" });
  return { key, label, control, accepts: (node) => !control.checked || test(node) };
}

function nodesSection() {
  const nodes = [...model.nodes, ...model.removed];
  const places = new Set(nodes.flatMap((node) => [node.device ?? node.place, node.place]).sort());
  const options = ["", ...places].map((value) =>
    html("option", { value }, placeLabel(value) || "Any device"),
  );
  const menu = html("select", { "aria-label": "Device" }, options);
  const filters = [
    { key: "device", control: menu, accepts: (node) => ["", node.device, node.place].includes(menu.value) },
    explanation.against && checkboxFilter("changed", "Only changed", (node) => node.isChanged),
    page.selection && checkboxFilter("selected", "Only those of --node", (node) => node.isSelected),
  ];
  const table = new Table("node", nodeColumns(), nodes, {
    filters: filters.filter(Boolean),
    opens: (node) => node,
  });
  const caption = 'Search for words, "rule 2" or "partition 7". Nodes that were folded away come last.';
  return section("nodes", "Nodes", caption, table.element);
}

function crossingsSection() {
  const firstReader = (crossing) =>
    crossing.tensor.readers.find((node) => crossingTo(node, crossing.tensor) === crossing);
  const columns = [
    nameColumn("Tensor", (crossing) => crossing.tensor),
    { heading: "Direction", kind: "word", value: direction },
    { heading: "Bytes", kind: "number", value: (crossing) => crossing.tensor.bytes, show: size },
    { heading: "Converted", value: (crossing) => (crossing.converted ? "yes" : "no") },
    { heading: "Type", value: (crossing) => crossing.tensor.type, show: code },
    nameColumn("First reader", firstReader),
  ];
  const table = new Table("crossing", columns, model.crossings, { opens: (crossing) => crossing.tensor });
  const caption =
    "A tensor crosses once to each device that reads it. The totals count those converted to or from NNPA's layout.";
  return model.crossings.length > 0 && section("crossings", "Crossings", caption, table.element);
}

function partitionsSection() {
  const columns = [
    numberColumn("Partition", (partition) => partition),
    { heading: "Device", value: (partition) => partition.device, show: tag },
    { heading: "Nodes", kind: "number", value: (partition) => partition.nodes.length },
    arithmeticColumn(),
    { heading: "Ops", value: (partition) => listed(mainOps(partition.nodes)) },
    nameColumn("First node", (partition) => partition.nodes[0]),
  ];
  const table = new Table("partition", columns, model.partitions, { opens: (partition) => partition });
  return section("partitions", "Partitions", "In the order that they run.", table.element);
}

function ruleTable(noun, rules) {
  const warnings = (_, rule) =>
    joined(
      rule.warnings.map((warning) => link(warning, `warning ${warning.index + 1}`)),
      ", ",
    );
  const columns = [
    numberColumn("Rule", (rule) => rule),
    { heading: "Line", kind: "number", value: (rule) => rule.line },
    { heading: "Match and rewrite", kind: "name", value: (rule) => rule.summary },
    rules.some((rule) => rule.comment) && {
      heading: "Comment",
      kind: "prose",
      value: (rule) => rule.comment,
    },
    {
      heading: "Nodes",
      kind: "number",
      value: (rule) => rule.matches,
      show: (count) => count || alarm("none"),
    },
    rules.some((rule) => rule.warnings.length > 0) && {
      heading: "Warnings",
      value: (rule) => rule.warnings.length,
      show: warnings,
    },
  ];
  return rules.length > 0 && new Table(noun, columns, rules, { opens: (rule) => rule }).element;
}

function rulesSection() {
  const [own, others] = [ruleTable("rule", model.rules), ruleTable("other rule", model.otherRules)];
  const caption = "A node goes to the first rule that matches it.";
  const other = others && [html("p", {}, `Those of ${explanation.against.config}:`), others];
  return (own || others) && section("rules", "Rules", caption, own, other);
}

function opTypesSection() {
  const { op_types: opTypes, devices = [] } = explanation;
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
    arithmeticColumn(),
  ];
  return section("op-types", "Op types", null, new Table("op type", columns, opTypes).element);
}
