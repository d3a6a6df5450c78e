// What tune tried, why, and how each trial did.

const TIME_TICKS = 4;
const NARROWEST_TRIAL_CHART = 320;
/** In pixels. */
const [DOT, RING] = [5, 9];

const VERDICTS = new Map([
  ["within", "Meets the bounds"],
  ["overfit", "Misses the bounds only on the held-back samples"],
  ["beyond", "Misses the bounds"],
]);

const SEARCHED_HELD_BACK =
  "The first choice missed on the held-back samples, so the search used them too. " +
  "They no longer show how the config does on new inputs.";

function boundedMeasures() {
  return MEASURES.filter((measure) => isPresent(tuning[measure.bound]));
}

function verdictOf(trial) {
  if (!trial.meets_bound) return "beyond";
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
    const [classes, verb] = result.meets_bound ? ["verdict", "meets"] : ["verdict warning", alarm("misses")];
    const rest = ` the bounds on the ${counted(result.samples, "sample")} ${samples}: ${figuresOf(result)}.`;
    return html("div", { class: classes }, "The saved config ", verb, rest);
  };
  const held = tuning.held_back;
  const rules = html("a", { href: "#rules" }, counted(model.rules.length, "rule"));
  return [
    html("p", {}, "Bounds: ", code(flags.join(" "))),
    verdict(tuning, "of the search"),
    held ? verdict(held, "held back") : html("p", {}, "No sample was held back."),
    held?.searched && html("div", { class: "warning" }, SEARCHED_HELD_BACK),
    model.rules.length > 0 && html("p", {}, "The reasons for its choices are with its ", rules, "."),
  ];
}

function trialChart(measure) {
  const loss = (result) =>
    Math.max(0, isPresent(result[measure.key]) ? measure.loss(result[measure.key]) : Infinity);
  const bound = measure.loss(tuning[measure.bound]);
  // The exact trial on the CPU alone is so slow that it would crowd the others.
  const trials = model.trials.filter((trial) => trial.chosen || trial.cosine < 1);
  const held = tuning.held_back && { ...tuning.held_back, estimated_seconds: tuning.estimated_seconds };
  const results = [...trials, tuning, held].filter(Boolean);
  if (results.every((result) => loss(result) === 0)) return null;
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
    const cy = chart.y(loss(result));
    chart.mark(
      item,
      "circle",
      classes,
      { cx, cy, r },
      `${name}: ${figuresOf(result)}, ${duration(result.estimated_seconds)}`,
    );
  };
  for (const trial of trials) dot(trial, trial, verdictOf(trial), DOT, `trial ${trial.number}`);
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
      heading: "Trial",
      kind: "number",
      term: "trial",
      value: (trial) => trial.number,
      show: (number, trial) => (trial.chosen ? html("mark", {}, `saved: ${number}`) : number),
    },
    reasonColumn("What it tried", (trial) => trial.reason),
    { heading: "In int8", kind: "number", value: (trial) => trial.quantized },
    { heading: "Est. time", kind: "number", value: (trial) => trial.estimated_seconds, show: duration },
    ...measureColumns(trials),
    { heading: "Bounds", value: (trial) => word(trial.meets_bound), show: met },
    tuning.held_back && { heading: "Held back", value: (trial) => word(trial.holds_back), show: met },
  ];
  const table = new Table("trial", columns, trials);
  router.views.set("trial", table);
  return table.element;
}

function trialsSection() {
  if (!tuning) return null;
  const caption = [
    `Times assume that int8 makes a product ${tuning.assumed_int8_speedup} times as fast. `,
    "An exact trial is only in the table. ",
    "All but the ordinary builds must meet the bounds with a margin.",
  ];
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
