// What the panel beside the drawing says about each kind of item.

function heading(kind, ...name) {
  return html("h3", {}, html("small", {}, kind), " ", name);
}

function code(text) {
  return html("code", {}, text);
}

function ruleText(rule) {
  return [
    ruleLink(rule),
    `, line ${rule.line}`,
    html("div", {}, code(rule.summary)),
    rule.comment && html("q", {}, rule.comment),
  ];
}

function crossingText(crossing) {
  return `${direction(crossing)}, ${size(crossing.tensor.bytes)}${crossing.converted ? ", converted" : ""}`;
}

function tensorText(tensor, crossings) {
  return [
    nameLink(tensor),
    html("div", {}, code(tensor.type)),
    crossings.map((crossing) => html("div", {}, crossingText(crossing))),
  ];
}

function nodeTimes({ estimated_seconds: times }) {
  const on = (device) => {
    const source = times.measured?.includes(device) ? "measured" : "estimated";
    return (
      isPresent(times[device]) &&
      html("div", {}, `${duration(times[device])} on ${placeLabel(device)}, ${source}`)
    );
  };
  return times && [on("cpu"), on("nnpa")];
}

function measuredError({ error, became_nan: becameNan, saturated, flushed }) {
  const counts = Object.entries({ "become NaN": becameNan, saturate: saturated, "flush to zero": flushed });
  const outOfRange = counts.filter(([, count]) => count > 0).map(([fate, count]) => `${count} ${fate}`);
  return joined([showError(error), ...outOfRange], "; ");
}

function nvdlaText({ chain, reason }) {
  return chain === null ? `left out: ${reason}` : reason;
}

function otherOutcome(node) {
  const { against, otherRule, otherPlace } = node;
  return [
    tag(otherPlace),
    against && [" ", withLinks(against.reason, model.otherRules)],
    otherRule && html("div", {}, ruleText(otherRule)),
  ];
}

function nodeDetails(node) {
  const operands = node.reads.map((tensor, position) => ({ tensor, type: node.inputs[position] }));
  const operand = ({ tensor, type }) => {
    if (tensor) return tensorText(tensor, [crossingTo(node, tensor)].filter(Boolean));
    return type === "none" ? "omitted" : ["constant ", code(type)];
  };
  const { copy, partition } = node;
  const twin = unlikeTwin(node);
  const folded = copy.block.copies.length > 1 && `, drawn as one of ${copy.block.title}`;
  return [
    heading(node.op, breakable(node.name)),
    facts([
      ["Runs on", [tag(node.place), partition && [" in ", link(partition, `partition ${partition.index}`)]]],
      ["Why", withLinks(node.reason)],
      ["Remedy", node.remedy && !node.reason.includes(node.remedy) ? node.remedy : null],
      ["Cannot be compiled", node.unsupported && alarm(node.unsupported)],
      ["Rule", node.rule ? ruleText(node.rule) : "none matches it"],
      explanation.against && [`Under ${explanation.against.config}`, otherOutcome(node)],
      ["Error that it adds", node.measured && measuredError(node.measured)],
      ["NVDLA", node.nvdla && withLinks(nvdlaText(node.nvdla))],
      ["Layer", copy.title && [link(copy, copy.title), folded]],
      twin && [`In ${twin.copy.block.title}`, nodeList([twin])],
      ["Arithmetic", percent(arithmeticOf([node]))],
      ["Time", nodeTimes(node)],
      ["Inputs", growingList(operands, operand)],
      [
        "Outputs",
        growingList(node.results, (tensor) => tensorText(tensor, tensor.crossings)) ?? node.outputs.map(code),
      ],
    ]),
  ];
}

function foldedDetails(node) {
  const there = node.isChanged && `It is a node under ${explanation.against.config}.`;
  return [
    heading("Folded away", breakable(node.name)),
    html(
      "p",
      {},
      `It was ${node.reason}, before placement. It runs on no device, and no rule can match it. `,
      there,
    ),
  ];
}

function tensorDetails(tensor) {
  return [
    heading("Tensor", breakable(tensor.name)),
    facts([
      ["Type", [code(tensor.type), `, ${size(tensor.bytes)}`]],
      ["Crossings", growingList(tensor.crossings, crossingText) ?? "none"],
      ["Made by", tensor.producer ? nodeList([tensor.producer]) : "no node: it is an input"],
      ["Read by", [nodeList(tensor.readers), tensor.leaves && "It is an output."]],
    ]),
  ];
}

function ruleDetails(rule) {
  const config = rule.kind === "rule" ? explanation.config : explanation.against.config;
  return [
    heading(tuning ? "The tuned config" : config, `Rule ${rule.index}, line ${rule.line}`),
    facts([
      ["Match and rewrite", code(rule.summary)],
      ["Comment", rule.comment],
      [
        "Warnings",
        growingList(rule.warnings, (warning) => [warningMessage(warning), " ", link(warning, "In full")]),
      ],
      [`Takes ${counted(rule.matches, "node")}`, nodeList(rule.nodes) ?? alarm("none")],
    ]),
  ];
}

/** The crossings by which tensors reach `nodes`. */
function crossingsInto(nodes) {
  const crossings = nodes.flatMap((node) => node.reads.map((tensor) => tensor && crossingTo(node, tensor)));
  return [...new Set(crossings)].filter(Boolean);
}

function partitionDetails(partition) {
  const { nodes, handler } = partition;
  const others = (partitions) =>
    growingList(partitions, (other) => [tag(other.device), " ", link(other, `partition ${other.index}`)]);
  const entering = crossingsInto(nodes).filter(({ tensor }) => tensor.producer?.partition !== partition);
  return [
    heading(partition.name, `Partition ${partition.index}`),
    facts([
      ["Runs on", [tag(partition.device), handler && ` as its handler's partition ${handler.partition}`]],
      ["Arithmetic", percent(arithmeticOf(nodes))],
      [counted(nodes.length, "node"), nodeList(nodes)],
      ["Crossings into it", growingList(entering, (crossing) => tensorText(crossing.tensor, [crossing]))],
      ["Reads from", others(partition.reads)],
      ["Is read by", others(partition.readers)],
    ]),
  ];
}

function layerDetails(copy) {
  const { block, nodes } = copy;
  const byPlace = Map.groupBy(nodes, (node) => node.place);
  const onPlace = ([place, members]) => [tag(place), ` ${members.length}: ${listed(mainOps(members))}`];
  const byDirection = Map.groupBy(new Set([...crossingsInto(nodes), ...nodes.flatMap(exits)]), direction);
  const traffic = ([way, crossings]) =>
    `${way}: ${counted(crossings.length, "tensor")}, ${size(sum(crossings, ({ tensor }) => tensor.bytes))}`;
  const rules = [...new Set(nodes.map((node) => node.rule))]
    .filter(Boolean)
    .sort((a, b) => a.index - b.index);
  const each = block.copies.length > 1 ? ` in ${copy.title}` : "";
  return [
    heading(commonScope(block.nodes.map((node) => node.name)), blockTitle(block)),
    facts([
      ["Arithmetic", `${percent(arithmeticOf(block.nodes))} of the model's`],
      [`Nodes${each}`, growingList([...byPlace], onPlace)],
      [`Crossings${each}`, growingList([...byDirection], traffic)],
      block.like && [`Unlike ${block.like.title}`, nodeList(nodes.filter(unlikeTwin))],
      ["Rules", growingList(rules, ruleText)],
    ]),
    html("p", {}, "Choose a box for its reason, rule and types. Escape leads back to it."),
  ];
}

/** For each kind of item, its details and the nodes that it concerns. */
const INSPECTORS = new Map([
  ["node", { details: nodeDetails, nodes: (node) => [node] }],
  ["folded", { details: foldedDetails, nodes: () => [] }],
  ["rule", { details: ruleDetails, nodes: (rule) => rule.nodes }],
  ["other-rule", { details: ruleDetails, nodes: (rule) => rule.nodes }],
  ["partition", { details: partitionDetails, nodes: (partition) => partition.nodes }],
  [
    "tensor",
    { details: tensorDetails, nodes: (tensor) => [tensor.producer, ...tensor.readers].filter(Boolean) },
  ],
  ["layer", { details: layerDetails, nodes: () => model.nodes.filter((node) => node.isSelected) }],
]);
