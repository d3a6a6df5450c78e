// The error in the outputs, for verify and tune, and that of each node, for verify.

/** In pixels, and as a fraction of the chart. */
const [NARROWEST_BAR, WIDEST_BAR] = [4, 1 / 40];

/** What a bound may be set on. `loss` is 0 where the output is exact. */
const MEASURES = [
  {
    key: "cosine",
    bound: "min_cosine",
    heading: "Cosine",
    axis: "1 − cosine",
    loss: (x) => 1 - x,
    show: (x) => x.toFixed(6),
  },
  { key: "top1", bound: "min_top1", heading: "Top-1", axis: "1 − top-1", loss: (x) => 1 - x, show: percent },
  { key: "kl", bound: "max_kl", heading: "KL", axis: "KL divergence", loss: (x) => x, show: errorText },
];

function misses(measure, value) {
  const bound = tuning?.[measure.bound];
  return isPresent(bound) && isPresent(value) && measure.loss(value) > measure.loss(bound);
}

function measureColumns(rows) {
  return MEASURES.filter(({ key }) => rows.some((row) => isPresent(row[key]))).map((measure) => ({
    heading: measure.heading,
    kind: "number",
    value: (row) => row[measure.key],
    show: (value) => (misses(measure, value) ? alarm(measure.show(value)) : measure.show(value)),
  }));
}

function outputTable(noun, outputs) {
  const columns = [
    { heading: "Output", kind: "name", value: (output) => output.name },
    ...measureColumns(outputs),
    {
      heading: "Max error",
      kind: "number",
      value: (output) => output.max_error ?? Infinity,
      show: showError,
    },
    { heading: "Largest value", kind: "number", value: (output) => output.largest, show: showError },
    { heading: "Worst sample", kind: "name", value: (output) => output.worst_sample, show: breakable },
  ];
  return new Table(noun, columns, outputs).element;
}

function outputsSection() {
  const result = verification ?? tuning;
  if (!result) return null;
  const caption = `This placement, emulated, against f32 on the CPU, on ${counted(result.samples, "sample")}.`;
  const held = tuning?.held_back;
  const heldBack = held && [
    html("p", {}, `On the ${counted(held.samples, "sample")} held back:`),
    outputTable("held-back output", held.outputs),
  ];
  return section("outputs", "Error in the outputs", caption, outputTable("output", result.outputs), heldBack);
}

function errorChart(rows) {
  const chart = new Chart({
    label: "Error by node",
    values: rows.map((row) => row.error),
    xTitle: "Nodes on NNPA, in graph order",
    yTitle: "Relative error",
    leastWidth: rows.length * NARROWEST_BAR,
  });
  const pitch = Math.min(WIDEST_BAR, 1 / rows.length);
  rows.forEach(({ node, name, error, place }, index) => {
    // A node that adds no error still has a bar to click.
    const y = Math.min(chart.y(error), PLOT.bottom - NARROWEST_BAR);
    const bar = { x: chart.x(index * pitch), y, width: chart.x(0.8 * pitch), height: PLOT.bottom - y };
    chart.mark(
      node,
      "rect",
      error === Infinity ? "broken" : placeClass(place),
      bar,
      `${name}: ${errorText(error)}`,
    );
  });
  return chart.element;
}

function errorsSection() {
  if (!verification?.nodes.length) return null;
  const ranked = verification.nodes.map((measured) => ({
    ...measured,
    node: model.byName.get(measured.name),
    error: measured.error ?? Infinity,
    place: measured.precision === "int8" ? "nnpa int8" : "nnpa",
  }));
  const count = (heading, key) =>
    ranked.some((row) => row[key] > 0) && {
      heading,
      kind: "number",
      value: (row) => row[key] || null,
      show: (elements) => alarm(elements),
    };
  const columns = [
    {
      heading: "Node",
      kind: "name",
      value: (row) => row.name,
      show: (name, { node }) => (node ? nameLink(node) : name),
    },
    { heading: "Op", value: (row) => row.op },
    { heading: "Device", value: (row) => row.place, show: tag },
    numberColumn("Rule", (row) => row.node?.rule),
    { heading: "Error", kind: "number", value: (row) => row.error, show: showError },
    count("Become NaN", "became_nan"),
    count("Saturate", "saturated"),
    count("Flush to zero", "flushed"),
  ];
  const chart = errorChart(ranked.toSorted((a, b) => a.node?.index - b.node?.index));
  const table = new Table("ranked node", columns, ranked, { opens: (row) => row.node });
  const caption = [
    tag("nnpa"),
    tag("nnpa int8"),
    " The error that each node adds, given exact inputs. A bar or a row leads to its node.",
  ];
  return section("errors", "Error by node", caption, chart, table.element);
}
