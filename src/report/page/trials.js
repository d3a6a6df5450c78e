// What tune tried, why, and how each trial did.

const TIME_TICKS = 4;
const NARROWEST_TRIAL_CHART = 320;
/** In pixels. */
const [DOT, RING] = [5, 9];

const VERDICTS = new Map([
  ["within", "A trial that meets the bounds"],
  ["overfit", "A trial that misses the bounds only on the held-back samples"],
  ["beyond", "A trial that misses the bounds"],
]);

function boundedMeasures() {
  return MEASURES.filter((measure) => isPresent(tuning[measure.bound]));
}

function meetsBounds(result) {
  return result.meets_bound ?? !MEASURES.some((measure) => misses(measure, result[measure.key]));
}

function verdictOf(trial) {
  if (!meetsBounds(trial)) return "beyond";
  return trial.holds_back === false ? "overfit" : "within";
}

function figuresOf(result) {
  const figure = ({ key, heading, show }) =>
    `${heading} ${isPresent(result[key]) ? show(result[key]) : "NaN"}`;
  return boundedMeasures().map(figure).join(", ");
}

/** Of the saved config, on the samples of the search and on the others. */
function verdicts() {
  const flags = boundedMeasures().map(({ bound }) => `--${bound.replace("_", "-")} ${tuning[bound]}`);
  const verdict = (result, samples) => {
    const text = [
      meetsBounds(result) ? "meets" : alarm("misses"),
      ` the bounds on ${samples}: ${figuresOf(result)}.`,
    ];
    return html(
      "div",
      { class: meetsBounds(result) ? "verdict" : "verdict warning" },
      "The saved config ",
      text,
    );
  };
  const held = tuning.held_back;
  return [
    html("p", {}, "Bounds: ", code(flags.join(" "))),
    verdict(tuning, `the ${counted(tuning.samples, "sample")} of the search`),
    held
      ? verdict(held, `the ${counted(held.samples, "sample")} held back`)
      : html("p", {}, "No sample was held back."),
  ];
}

function trialChart(measure) {
  const loss = (result) => Math.max(0, measure.loss(result[measure.key] ?? NaN));
  const bound = measure.loss(tuning[measure.bound]);
  // A logarithmic axis has no place for no error, and the slow trial on the CPU alone would crowd the others.
  const trials = model.trials.filter(
    (trial) => trial.chosen || (trial.cosine < 1 && !Number.isNaN(loss(trial))),
  );
  const held = tuning.held_back && { ...tuning.held_back, estimated_seconds: tuning.estimated_seconds };
  const results = [...trials, tuning, held].filter(Boolean);
  const chart = new Chart({
    label: `${measure.heading} against estimated time`,
    values: [...results.map(loss), bound],
    xTitle: `Estimated time on ${tuning.level}`,
    yTitle: measure.axis,
    leastWidth: NARROWEST_TRIAL_CHART,
  });
  const times = results.map((result) => result.estimated_seconds);
  const [fastest, slowest] = [Math.min, Math.max].map((pick) => times.reduce((a, b) => pick(a, b)));
  const margin = 0.05 * (slowest - fastest || slowest || 1);
  const [start, end] = [Math.max(0, fastest - margin), slowest + margin];
  for (let tick = 0.5; tick < TIME_TICKS; tick++) {
    const fraction = tick / TIME_TICKS;
    chart.text(chart.x(fraction), PLOT.bottom + 22, "middle", duration(start + fraction * (end - start)));
  }
  chart.rule(bound, "bound");
  const dot = (item, result, classes, r, name) => {
    const cx = chart.x((result.estimated_seconds - start) / (end - start));
    const cy = chart.y(Number.isNaN(loss(result)) ? Infinity : loss(result));
    chart.mark(
      item,
      "circle",
      classes,
      { cx, cy, r },
      `${name}: ${figuresOf(result)}, ${duration(result.estimated_seconds)}`,
    );
  };
  for (const trial of trials) dot(trial, trial, verdictOf(trial), DOT, `trial ${trial.index}`);
  dot(null, tuning, "saved", RING, "the saved config");
  if (held) dot(null, held, "held", RING, "the saved config on the held-back samples");
  return chart.element;
}

function trialLegend() {
  const key = (classes, text) => html("li", {}, html("i", { class: `key ${classes}` }), text);
  const used = new Set(model.trials.map(verdictOf));
  return html(
    "ul",
    { class: "legend" },
    [...VERDICTS].filter(([verdict]) => used.has(verdict)).map(([verdict, text]) => key(verdict, text)),
    key("saved", "The saved config"),
    tuning.held_back && key("held", "The same on the held-back samples"),
    key("bound", "The bound"),
  );
}

function trialTable() {
  const { trials } = model;
  const met = (text) => (text === "meets" ? text : alarm(text));
  const word = (isMet) => (typeof isMet !== "boolean" ? null : isMet ? "meets" : "misses");
  const columns = [
    {
      ...numberColumn("Trial", (trial) => trial),
      show: (index, trial) => (trial.chosen ? html("mark", {}, `saved: ${index}`) : index),
    },
    trials.some((trial) => trial.reason) && reasonColumn("Why it was tried", (trial) => trial.reason),
    { heading: "In int8", kind: "number", value: (trial) => trial.quantized },
    { heading: "Est. time", kind: "number", value: (trial) => trial.estimated_seconds, show: duration },
    ...measureColumns(trials),
    { heading: "Bounds", value: (trial) => word(meetsBounds(trial)), show: met },
    tuning.held_back && { heading: "Held back", value: (trial) => word(trial.holds_back), show: met },
  ];
  const table = new Table("trial", columns, trials);
  router.views.set("trial", table);
  return table.element;
}

function trialsSection() {
  if (!tuning) return null;
  const caption = `Times assume that int8 makes a product ${tuning.assumed_int8_speedup} times as fast. A trial with no error is only in the table.`;
  const charts = boundedMeasures().map(trialChart);
  return section(
    "trials",
    "Trials",
    null,
    verdicts(),
    trialLegend(),
    charts,
    html("p", {}, caption),
    trialTable(),
  );
}
