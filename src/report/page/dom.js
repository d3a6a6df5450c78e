// Elements. A child that is a string becomes text, never markup.

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity).filter(isPresent)) element.append(child);
  return element;
}

function refill(element, ...children) {
  element.replaceChildren();
  filled(element, {}, children);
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

function alarm(...children) {
  return html("b", { class: "alarm" }, children);
}

/** Puts `separator` between the items that are present. */
function joined(items, separator) {
  return items.filter(isPresent).flatMap((item, index) => (index > 0 ? [separator, item] : [item]));
}

/** Lets a long name wrap after its slashes. */
function breakable(name) {
  return name.split(/(?<=\/)/).flatMap((part) => [part, html("wbr")]);
}

/** A list of terms and their descriptions, without those that have none. */
function facts(entries) {
  const present = entries.filter((entry) => entry && isPresent(entry[1]) && entry[1].length !== 0);
  const items = present.map(([term, description]) => [html("dt", {}, term), html("dd", {}, description)]);
  return html("dl", {}, items);
}

/** Tab stops at every link, so a long list of them starts with a way past it. */
function skippable(what, element) {
  const end = html("span", { tabindex: -1 });
  const skip = html("button", { class: "skip", onclick: () => end.focus() }, `Skip ${what}`);
  return html("div", { class: "skippable" }, skip, element, end);
}

/** Scrolls `pane` alone, and only if `element` is not wholly in view. */
function scrollWithin(pane, element) {
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  const offset = (start, end) =>
    inner[start] >= outer[start] && inner[end] <= outer[end]
      ? 0
      : (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
  pane.scrollBy(offset("left", "right"), offset("top", "bottom"));
}
