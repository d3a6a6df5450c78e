// Links to nodes, rules, partitions and tensors, also within sentences.

const LINKS_AT_ONCE = 30;

function addressOf({ kind, index }) {
  return `#${kind}=${index}`;
}

function link(item, ...children) {
  return html("a", { href: addressOf(item) }, children);
}

function nameLink(item) {
  return html("a", { href: addressOf(item), class: "name" }, breakable(item.name || "(unnamed)"));
}

function numberLink(item) {
  return link(item, item.index);
}

function ruleLink(rule) {
  return link(rule, `rule ${rule.index}`);
}

/** Quoted names come first, since a name may itself say "rule 2". */
const MENTION = /((?<!\w)'[^']*'|"(?:[^"\\]|\\.)*"|\b(?:rule|trial) \d+|nnpa_ops_config\[\d+\])/;

function mentioned(text, rules) {
  if (text.startsWith("trial")) return model.trials[/\d+/.exec(text)[0] - 1];
  if (!/^['"]/.test(text)) return rules[/\d+/.exec(text)[0]];
  const name = text.slice(1, -1);
  return model.byName.get(name) ?? model.byName.get(name.replace(/\\(.)/g, "$1"));
}

/** A reason or a warning, with links for the nodes, rules and trials that it mentions. */
function withLinks(text, rules = model.rules) {
  return text.split(MENTION).map((part, position) => {
    const item = position % 2 === 1 && mentioned(part, rules);
    return item ? link(item, part) : part;
  });
}

/** A list that grows on request. It is null if there are no items. */
function growingList(items, show) {
  if (items.length === 0) return null;
  const list = html("ul");
  const grow = () => {
    const first = list.childElementCount;
    filled(
      list,
      {},
      items.slice(first, 2 * first + LINKS_AT_ONCE).map((item) => html("li", {}, show(item))),
    );
    more.textContent = `Show more of the ${items.length.toLocaleString("en")}`;
    more.hidden = list.childElementCount === items.length;
    if (first > 0) list.children[first].querySelector("a")?.focus();
  };
  const more = html("button", { onclick: grow });
  grow();
  return [list, more];
}

function nodeList(nodes) {
  return growingList(nodes, (node) => [tag(node.place), " ", nameLink(node)]);
}
