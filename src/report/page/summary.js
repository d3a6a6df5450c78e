// The top of the page: what was placed, the totals, those of another config, and the warnings.

const SIZE_SOURCES = new Map([
  ["model", "as in the model"],
  ["samples", "as in the median sample"],
  ["profile", "as in the profile"],
  ["flags", "as in the flags"],
  ["assumed", "which is a guess; --input or --shapeInformation sets the sizes"],
]);

function card(label, value, detail) {
  return html("div", { class: "card" }, label, html("b", {}, value), detail);
}

function configName() {
  return tuning ? "the tuned config" : (explanation.config ?? "no config");
}

function sizesNote({ sizes, assumed_dim: assumedDim }) {
  const guess = assumedDim && `dynamic dims count as ${assumedDim}`;
  if (!sizes.inputs.length) return guess && html("p", {}, `In all figures, ${guess}.`);
  const inputs = sizes.inputs.map(({ name, dims }) => `${name} [${dims.join(", ")}]`);
  const others = guess && sizes.source !== "assumed" ? ` Other ${guess}.` : "";
  const summary = `Figures are for ${listed(inputs)}, ${SIZE_SOURCES.get(sizes.source)}.${others}`;
  if (inputs.length <= NAMED_PARTS) return html("p", {}, summary);
  return html("details", {}, html("summary", {}, summary), inputs.join(", "));
}

function profileNote({ profile }) {
  if (!profile) return null;
  const measured = `${counted(profile.cpu_nodes, "node")} on the CPU (${profile.cpu}) and ${profile.nnpa_nodes} on NNPA`;
  const rest = profile.nnpa_emulated ? "The emulator's times are not used, and all others" : "All others";
  return html(
    "p",
    {},
    `Times are measured for ${measured}, in ${profile.files.join(", ")}. ${rest} are estimates.`,
  );
}

function convertedBytes(totals) {
  return totals.to_nnpa.bytes + totals.from_nnpa.bytes;
}

function totalCards() {
  const { nnpa, totals, partitions } = explanation;
  const estimates = tuning ? { ...tuning, seconds: tuning.estimated_seconds } : explanation.estimates;
  const arithmetic = (tally) => percent(share(totals, tally.operations));
  const all = total(totals, "nodes");
  const cards = [
    nnpa && card("Nodes on NNPA", `${totals.nnpa.nodes} of ${all}`, `${totals.quantized.nodes} in int8`),
    nnpa
      ? card("Arithmetic on NNPA", arithmetic(totals.nnpa), `${arithmetic(totals.quantized)} in int8`)
      : card(
          "Nodes on the CPU",
          `${totals.cpu.nodes} of ${all}`,
          `${arithmetic(totals.cpu)} of the arithmetic`,
        ),
    Object.entries(totals.devices ?? {}).map(([device, tally]) =>
      card(
        `Nodes on ${placeLabel(device)}`,
        `${tally.nodes} of ${all}`,
        `${arithmetic(tally)} of the arithmetic`,
      ),
    ),
    card("Partitions", partitions.length, nnpa && `${size(convertedBytes(totals))} converted`),
    estimates &&
      card(
        `Estimated time on ${nnpa.level}`,
        duration(estimates.seconds),
        `${duration(estimates.cpu_only_seconds)} on its CPU alone`,
      ),
  ];
  return html("div", { class: "cards" }, cards);
}

function header() {
  const { nnpa, devices = [], against } = explanation;
  const target = nnpa
    ? `NNPA ${nnpa.level}${nnpa.emulated ? " (emulated)" : ""}`
    : !devices.length && "CPU only";
  const setup = [
    `stickler ${page.command}`,
    target,
    !tuning && nnpa?.heuristic,
    ...devices.map((device) => device.description),
    against ? `${configName()} against ${against.config}` : configName(),
  ];
  const notes = [html("p", {}, joined(setup, " · ")), sizesNote(explanation), profileNote(explanation)];
  return html("header", {}, html("h1", {}, explanation.model), notes, !against && totalCards());
}

function comparisonSection() {
  const { against, totals, estimates, partitions } = explanation;
  if (!against) return null;
  const sides = [{ config: configName(), totals, estimates, partitions: partitions.length }, against];
  const column = (heading, value, show = (count) => count) => ({
    heading,
    kind: "number",
    value,
    show: (amount) => {
      const [one, other] = sides.map(value).map((amount) => isPresent(amount) && show(amount));
      return one === other ? show(amount) : html("mark", {}, show(amount));
    },
  });
  const devices = [...new Set(sides.flatMap((side) => Object.keys(side.totals.devices ?? {})))];
  const nodesOn = (device) => (side) =>
    new Map(Object.entries(side.totals.devices ?? {})).get(device)?.nodes ?? 0;
  const columns = [
    { heading: "Config", kind: "name", value: (side) => side.config, show: breakable },
    column("On NNPA", (side) => side.totals.nnpa.nodes),
    column("In int8", (side) => side.totals.quantized.nodes),
    ...devices.map((device) => column(`On ${placeLabel(device)}`, nodesOn(device))),
    column("On the CPU", (side) => side.totals.cpu.nodes),
    column("NNPA's arithmetic", (side) => share(side.totals, side.totals.nnpa.operations), percent),
    column("Partitions", (side) => side.partitions),
    column("Converted", (side) => convertedBytes(side.totals), size),
    sides.some((side) => side.estimates) && column("Est. time", (side) => side.estimates?.seconds, duration),
  ];
  const changed = [...model.nodes, ...model.removed].filter((node) => node.isChanged).length;
  const caption = `Nodes that run differently: ${changed}. The rest of the page shows the first config, and marks them.`;
  return section("comparison", "Comparison", caption, new Table("config", columns, sides).element);
}

/** The first line of a warning is its message. The rest quotes the config. */
function warningMessage({ text }) {
  return withLinks(text.split("\n")[0]);
}

function warningsSection() {
  const items = model.warnings.map((warning) => {
    const excerpt = warning.text.split("\n").slice(1).join("\n");
    const message = html("div", {}, warningMessage(warning));
    return html(
      "div",
      { class: "warning", tabindex: -1 },
      message,
      excerpt ? html("pre", {}, excerpt) : null,
    );
  });
  router.views.set("warning", { reveal: ({ index }) => items[index].focus() });
  return items.length > 0 && section("warnings", "Warnings", null, items);
}
