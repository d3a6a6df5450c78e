// The page's data, with references in place of positions. Whatever a link can lead to has a `kind` and an `index`.

const page = JSON.parse(document.getElementById("data").textContent);
const { explanation, verification, tuning } = page;

const LINKABLE = new Map();

function linkable(kind, items, extras = () => ({})) {
  const result = items.map((item, index) => ({ ...item, kind, index, ...extras(item, index) }));
  LINKABLE.set(kind, result);
  return result;
}

/** A warning about a rule starts with the file, the line and the rule's JSON path. */
function ruleOfWarning(text) {
  return /^[^\n]*?:\d+:\d+: nnpa_ops_config\[(\d+)\]/.exec(text)?.[1];
}

function buildModel() {
  const named = (names) => names.map((name) => ({ name }));
  const rules = linkable("rule", explanation.rules, () => ({ nodes: [], warnings: [] }));
  const otherRules = linkable("other-rule", page.other_rules, () => ({ nodes: [], warnings: [] }));
  const partitions = linkable("partition", explanation.partitions, () => ({ nodes: [], readers: [] }));
  const tensors = linkable("tensor", page.dataflow.tensors, () => ({ readers: [] }));
  const nodes = linkable("node", explanation.nodes, (node, index) => ({
    place: placeOf(node),
    otherPlace: explanation.against && (node.against ? placeOf(node.against) : "folded away"),
    rule: rules[node.rule],
    otherRule: otherRules[node.against?.rule],
    partition: partitions[node.partition],
    reads: page.dataflow.reads[index].map((tensor) => tensors[tensor]),
    results: [],
  }));
  const onlyThere = new Set(explanation.against?.only_there);
  const removedNames = [...new Set([...explanation.removed, ...onlyThere])];
  const removed = linkable("folded", named(removedNames), ({ name }) => ({
    place: "folded away",
    isChanged: onlyThere.has(name),
    reason: "folded into a constant or another node, or unused",
  }));
  const warnings = linkable(
    "warning",
    explanation.warnings.map((text) => ({ text })),
  );
  // Reasons count trials from 1.
  const trials = linkable("trial", tuning?.trials ?? [], (_, index) => ({ number: index + 1 }));

  for (const node of nodes) {
    node.isChanged = Boolean(explanation.against) && node.otherPlace !== node.place;
    for (const owner of [node.rule, node.otherRule, node.partition]) owner?.nodes.push(node);
    for (const tensor of new Set(node.reads)) tensor?.readers.push(node);
  }
  for (const tensor of tensors) {
    tensor.producer = nodes[tensor.producer];
    tensor.producer?.results.push(tensor);
    for (const crossing of tensor.crossings) crossing.tensor = tensor;
  }
  for (const partition of partitions) {
    partition.reads = partition.reads.map((index) => partitions[index]);
    for (const source of partition.reads) source.readers.push(partition);
  }
  for (const warning of warnings) rules[ruleOfWarning(warning.text)]?.warnings.push(warning);
  for (const index of page.selection?.nodes ?? []) nodes[index].isSelected = true;

  const byName = new Map([...removed, ...nodes].map((node) => [node.name, node]));
  for (const measured of verification?.nodes ?? []) {
    if (byName.has(measured.name)) byName.get(measured.name).measured = measured;
  }
  const crossings = tensors.flatMap((tensor) => tensor.crossings);
  const places = [...new Set(["cpu", ...nodes.map((node) => node.place).sort()])];
  const blocks = buildBlocks(nodes);
  return {
    nodes,
    removed,
    byName,
    tensors,
    crossings,
    partitions,
    rules,
    otherRules,
    warnings,
    trials,
    blocks,
    places,
  };
}

/** A block is one drawing. Its copies are the layers that it stands for. */
function buildBlocks(nodes) {
  const lookUp = (indices) => indices.map((index) => nodes[index]);
  const blocks = page.blocks.map((block) => ({ ...block, title: block.title.join(" › ") }));
  const allCopies = blocks.flatMap((block) => block.copies.map((copy) => ({ ...copy, block })));
  for (const block of blocks) Object.assign(block, { copies: [], like: blocks[block.like] });
  const resolve = (copy) => ({
    title: copy.title.join(" › "),
    nodes: lookUp(copy.nodes),
    sizes: lookUp(copy.sizes),
  });
  for (const copy of linkable("layer", allCopies, resolve)) {
    copy.block.copies.push(copy);
    copy.nodes.forEach((node, position) => Object.assign(node, { copy, position }));
    copy.sizes.forEach((node) => Object.assign(node, { copy, isSize: true }));
  }
  for (const block of blocks) block.nodes = block.copies.flatMap((copy) => [...copy.nodes, ...copy.sizes]);
  return blocks;
}

/** The same node in the commonest variant of its layer, if it runs elsewhere there. */
function unlikeTwin(node) {
  const twin = node.copy.block.like?.copies[0].nodes[node.position];
  return twin && twin.place !== node.place ? twin : null;
}

/** The crossing by which a tensor reaches a node, if any. The CPU prepares the operands of an int8 product. */
function crossingTo(node, tensor) {
  const to = (device) => tensor.crossings.find((crossing) => crossing.to === device);
  if (/^onnx\.(Shape|Size)$/.test(node.op)) return undefined;
  return to(node.device) ?? (node.quantized ? to("cpu") : undefined);
}

/** The crossings of a node's results that no node needs, such as those of the model's outputs. */
function exits(node) {
  const isUnread = (crossing) =>
    !crossing.tensor.readers.some((reader) => crossingTo(reader, crossing.tensor) === crossing);
  return node.results.flatMap((tensor) => tensor.crossings).filter(isUnread);
}

/** The op types of some nodes, those with the most arithmetic first. */
function mainOps(nodes) {
  const heaviest = nodes.toSorted((a, b) => b.operations - a.operations);
  return [...new Set(heaviest.map((node) => shortOp(node.op)))];
}

function arithmeticOf(nodes) {
  return share(
    explanation.totals,
    sum(nodes, (node) => node.operations),
  );
}

const model = buildModel();
