// The sections of verify and tune. In their JSON, an infinite error is null.

const WIDEST_BAR = 28;
const TIME_TICKS = 5;

function showError(error) {
  return error === Infinity ? html("span", { class: "alarm" }, "NaN") : error.toExponential(2);
}

function outputTable(outputs) {
  const columns = [
    { heading: "Output", kind: "name", value: (output) => output.name },
    {
      heading: "Cosine",
      kind: "number",
      value: (output) => output.cosine,
      show: (cosine) => cosine.toFixed(6),
    },
    {
      heading: "Max error",
      kind: "number",
      value: (output) => output.max_error ?? Infinity,
      show: showError,
    },
    { heading: "Largest value", kind: "number", value: (output) => output.largest, show: showError },
    { heading: "Worst sample", kind: "name", value: (output) => output.worst_sample, show: breakable },
  ];
  return new Table("output", columns, outputs).element;
}

function outputsSection({ verification, tuning }) {
  const result = verification ?? tuning;
  if (!result) return null;
  const caption = `This placement, with NNPA emulated, against f32 on the CPU: the worst of ${counted(result.samples, "sample")}.`;
  const held = tuning?.held_back;
  const heldBack = held && [
    html("p", {}, `The worst of ${counted(held.samples, "sample")} held back from the search:`),
    outputTable(held.outputs),
  ];
  return section("outputs", "Error in the outputs", caption, outputTable(result.outputs), heldBack);
}

function errorChart(layers) {
  const chart = new Chart({
    label: "Error by layer",
    values: layers.map((layer) => layer.error).filter(Number.isFinite),
    xTitle: "Nodes on NNPA, in graph order",
    yTitle: "Relative error",
  });
  const pitch = Math.min(WIDEST_BAR, (PLOT.right - PLOT.left) / layers.length);
  layers.forEach(({ name, error, place }, index) => {
    const y = chart.y(error);
    const bar = { x: PLOT.left + index * pitch, y, width: Math.max(1, 0.8 * pitch), height: PLOT.bottom - y };
    const tip = `${name}: ${error === Infinity ? "becomes NaN" : error.toExponential(2)}`;
    chart.mark("rect", error === Infinity ? "broken" : place, bar, tip);
  });
  return chart.element;
}

function layersSection({ verification, explanation }) {
  if (!verification?.nodes.length) return null;
  const positions = new Map(explanation.nodes.map((node, position) => [node.name, position]));
  const ranked = verification.nodes.map((node) => ({
    ...node,
    error: node.error ?? Infinity,
    place: node.precision === "int8" ? "int8" : "nnpa",
  }));
  const count = (heading, key) => ({
    heading,
    kind: "number",
    value: (layer) => layer[key] || null,
    show: (elements) => html("span", { class: "alarm" }, elements),
  });
  const columns = [
    { heading: "Node", kind: "name", value: (layer) => layer.name, show: breakable },
    { heading: "Op", value: (layer) => layer.op },
    { heading: "Device", value: (layer) => layer.place, show: tag },
    { heading: "Error", kind: "number", value: (layer) => layer.error, show: showError },
    count("Become NaN", "became_nan"),
    count("Saturate", "saturated"),
    count("Flush to zero", "flushed"),
  ];
  const chart = errorChart(ranked.toSorted((a, b) => positions.get(a.name) - positions.get(b.name)));
  const caption = [tag("nnpa"), tag("int8"), " The error that each node adds, given exact inputs."];
  return section("layers", "Error by layer", caption, chart, new Table("node", columns, ranked).element);
}

function trialChart(tuning, trials) {
  const loss = (trial) => Math.max(0, 1 - trial.cosine);
  const chart = new Chart({
    label: "Accuracy against estimated time",
    values: [...trials.map(loss), loss(tuning), 1 - tuning.min_cosine],
    xTitle: `Estimated time on ${tuning.level}`,
    yTitle: "1 − cosine",
  });
  const times = [...trials, tuning].map((trial) => trial.estimated_seconds);
  const [fastest, slowest] = [Math.min, Math.max].map((pick) => times.reduce((a, b) => pick(a, b)));
  const margin = 0.05 * (slowest - fastest || slowest || 1);
  const [start, end] = [Math.max(0, fastest - margin), slowest + margin];
  for (let tick = 0.5; tick < TIME_TICKS; tick++) {
    const fraction = tick / TIME_TICKS;
    chart.text(chart.x(fraction), PLOT.bottom + 18, "middle", duration(start + fraction * (end - start)));
  }
  chart.rule(1 - tuning.min_cosine, "bound");
  const dot = (trial, quantized, classes, r) => {
    const centre = {
      cx: chart.x((trial.estimated_seconds - start) / (end - start)),
      cy: chart.y(loss(trial)),
    };
    const tip = `cosine ${trial.cosine.toFixed(6)}, ${duration(trial.estimated_seconds)}, ${quantized} in int8`;
    chart.mark("circle", classes, { ...centre, r }, tip);
  };
  for (const trial of trials) {
    dot(trial, trial.quantized, trial.cosine >= tuning.min_cosine ? "within" : "beyond", 4);
  }
  dot(tuning, tuning.int8, "chosen", 8);
  return chart.element;
}

function trialsSection({ tuning }) {
  if (!tuning) return null;
  // A logarithmic axis has no place for no error, and the slow all-CPU trial would crowd the others.
  const trials = tuning.trials.filter((trial) => trial.cosine < 1);
  const verdict = tuning.meets_bound ? "meets" : html("b", { class: "alarm" }, "does not meet");
  const caption = [
    `The ring is the saved config, which `,
    verdict,
    ` the dashed bound of ${tuning.min_cosine}; the dots are ${counted(trials.length, "trial")} with some error. `,
    `Times are for the first sample, and assume that int8 makes a product ${tuning.assumed_int8_speedup} times as fast.`,
  ];
  return section("trials", "Accuracy against estimated time", caption, trialChart(tuning, trials));
}
