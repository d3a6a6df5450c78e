// Quantities, types and devices, as the page writes them.

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function sum(items, amount) {
  return items.reduce((total, item) => total + amount(item), 0);
}

function percent(fraction) {
  if (fraction === 0 || fraction === 1) return `${100 * fraction}%`;
  if (fraction < 0.001) return "<0.1%";
  return fraction > 0.999 ? ">99.9%" : `${(100 * fraction).toFixed(1)}%`;
}

/** Each unit is 1000 of the one before. */
function scaled(amount, units) {
  let unit = 0;
  for (; amount >= 999.5 && unit + 1 < units.length; unit++) amount /= 1000;
  return `${Number(amount.toPrecision(3))} ${units[unit]}`;
}

function duration(seconds) {
  return scaled(seconds * 1e9, ["ns", "µs", "ms", "s"]);
}

function size(bytes) {
  return scaled(bytes, ["B", "kB", "MB", "GB", "TB"]);
}

/** In JSON, an infinite error is null. */
function errorText(error) {
  return Number.isFinite(error) ? error.toExponential(2) : "NaN";
}

function showError(error) {
  return Number.isFinite(error) ? errorText(error) : alarm("NaN");
}

/** "Softmax" for onnx.SoftmaxV11. */
function shortOp(op) {
  return op.replace(/^onnx\.(.*?)(V\d+)?$/, "$1");
}

/** The end of a name in at most `most` characters: whole scopes if any fit, or else the start of the innermost. */
function tail(name, most) {
  const characters = [...name];
  if (characters.length <= most) return name;
  const end = /\/(.+)/s.exec(characters.slice(-most - 1).join(""))?.[1];
  if (!end) return `…${characters.slice(1 - most).join("")}`;
  const room = most - [...end].length - "…/".length;
  if (end.includes("/") || room <= 0) return end;
  return `${[...name.split("/").at(-2)].slice(0, room).join("")}…/${end}`;
}

/** The scopes that all the names start with, up to a slash. */
function commonScope(names) {
  const parent = (name) => name.slice(0, name.slice(0, -1).lastIndexOf("/") + 1);
  let scope = parent(names[0] ?? "");
  for (const name of names) {
    while (!name.startsWith(scope)) scope = parent(scope);
  }
  return scope;
}

/** Where a node runs: its device, or "nnpa int8", which no device can be called. */
function placeOf({ device, quantized }) {
  return quantized ? "nnpa int8" : device;
}

const PLACES = new Map([
  ["cpu", { label: "CPU", colour: "cpu" }],
  ["nnpa", { label: "NNPA", colour: "nnpa" }],
  ["nnpa int8", { label: "NNPA int8", colour: "int8" }],
  ["nvdla", { label: "NVDLA", colour: "nvdla" }],
  ["folded away", { label: "folded away", colour: "absent" }],
]);

function placeLabel(place) {
  return PLACES.get(place)?.label ?? place;
}

/** A device's own name must not be taken for a class of the page. */
function placeClass(place) {
  return PLACES.get(place)?.colour ?? "own";
}

function tag(place) {
  return html("span", { class: `tag ${placeClass(place)}` }, placeLabel(place));
}

function direction({ from, to }) {
  return `${placeLabel(from)} → ${placeLabel(to)}`;
}

/** The model's "nodes" or "operations", on all devices. */
function total(totals, key) {
  return sum([totals.cpu, totals.nnpa, ...Object.values(totals.devices ?? {})], (tally) => tally[key]);
}

/** The fraction of the model's arithmetic. */
function share(totals, operations) {
  return operations / Math.max(1, total(totals, "operations"));
}
