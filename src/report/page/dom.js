// Elements and quantities. A child that is a string becomes text, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child !== null && child !== undefined && child !== false) element.append(child);
  }
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function section(id, heading, caption, ...children) {
  return html("section", { id }, html("h2", {}, heading), caption && html("p", {}, caption), ...children);
}

function card(label, value, detail) {
  return html("div", { class: "card" }, label, html("b", {}, value), detail);
}

/** Lets a long name wrap after its slashes. */
function breakable(name) {
  return name.split(/(?<=\/)/).flatMap((part) => [part, html("wbr")]);
}

/** Where a node runs: its device, or "int8" for quantized on NNPA. */
function placeOf(node) {
  return node.quantized ? "int8" : node.device;
}

const PLACE_LABELS = new Map(Object.entries({ cpu: "CPU", nnpa: "NNPA", int8: "NNPA int8", nvdla: "NVDLA" }));

function placeLabel(place) {
  return PLACE_LABELS.get(place) ?? place;
}

/** A device's own name must not be taken for a class of the page. */
function placeClass(place) {
  return PLACE_LABELS.has(place) ? place : "own";
}

function tag(place) {
  return html("span", { class: `tag ${placeClass(place)}` }, placeLabel(place));
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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

/** The model's "nodes" or "operations", on all devices. */
function total(totals, key) {
  const tallies = [totals.cpu, totals.nnpa, ...Object.values(totals.devices ?? {})];
  return tallies.reduce((sum, tally) => sum + tally[key], 0);
}

/** The fraction of the model's arithmetic. */
function share(totals, operations) {
  return operations / Math.max(1, total(totals, "operations"));
}
