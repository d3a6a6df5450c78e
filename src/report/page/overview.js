// The whole model in a row of cards, one for each block.

const NAMED_PARTS = 3;

/** The scopes around all the layers, such as "model", which tell no block from another. */
const OUTER_SCOPES = new Set(
  [model.nodes, model.nodes.filter((node) => node.copy.title)].flatMap((nodes) =>
    commonScope(nodes.map((node) => node.name)).split("/"),
  ),
);

function listed(words) {
  return words.slice(0, NAMED_PARTS).join(", ") + (words.length > NAMED_PARTS ? ",\u00a0…" : "");
}

/** A block that is no layer is named after the modules in it, or else after its ops. */
function blockTitle(block) {
  if (block.title) return block.title;
  if (model.blocks.length === 1) return "the whole model";
  const { nodes } = block.copies[0];
  const moduleOf = (node) =>
    node.name
      .split("/")
      .slice(0, -1)
      .find((scope) => !OUTER_SCOPES.has(scope));
  const modules = [...new Set(nodes.map(moduleOf).filter(Boolean))];
  return listed(modules.length > 0 ? modules : mainOps(nodes));
}

/** The places of the nodes, in the order that they run. */
function placeStrip(nodes) {
  const runs = [];
  for (const { place } of nodes) {
    if (runs.at(-1)?.place === place) runs.at(-1).length++;
    else runs.push({ place, length: 1 });
  }
  const parts = runs.map(({ place, length }) =>
    html("i", { class: placeClass(place), style: `flex: ${length}` }),
  );
  return html("span", { class: "strip" }, parts);
}

function blockNotes(block) {
  const count = (test) => block.nodes.filter(test).length;
  const [changed, selected] = [count((node) => node.isChanged), count((node) => node.isSelected)];
  const unlike = block.copies[0].nodes.filter(unlikeTwin).length;
  return [
    unlike > 0 && `${counted(unlike, "node")} unlike ${block.like.copies[0].title}`,
    changed > 0 && `${changed} changed`,
    selected > 0 && `${selected} of --node`,
  ].filter(Boolean);
}

/** The copy that a card opens is the first with something to see. */
function firstCopy(block) {
  return block.nodes.find((node) => node.isSelected)?.copy ?? block.copies[0];
}

function blockCard(block) {
  const { copies } = block;
  const nodes = counted(copies[0].nodes.length, "node");
  return html(
    "a",
    { href: addressOf(firstCopy(block)), class: copies.length > 1 ? "block repeated" : "block" },
    html("b", {}, blockTitle(block)),
    placeStrip(copies[0].nodes),
    html(
      "span",
      {},
      copies.length > 1 ? `${copies.length} × ${nodes}` : nodes,
      ` · ${percent(arithmeticOf(block.nodes))}`,
    ),
    blockNotes(block).map((note) => html("em", {}, note)),
  );
}

function feeds(earlier, later) {
  return later.nodes.some((node) => node.reads.some((tensor) => tensor?.producer?.copy.block === earlier));
}

class Overview {
  constructor() {
    this.cards = new Map(model.blocks.map((block) => [block, blockCard(block)]));
    const items = model.blocks.map((block, index) => {
      const isFed = index > 0 && feeds(model.blocks[index - 1], block);
      return html("li", { class: isFed && "fed" }, this.cards.get(block));
    });
    this.list = html("ol", { class: "overview", "aria-label": "Blocks" }, items);
    this.element = items.length > FEWEST_TO_SEARCH ? skippable("the blocks", this.list) : this.list;
  }

  choose(block) {
    this.chosen?.removeAttribute("aria-current");
    this.chosen = this.cards.get(block);
    this.chosen.setAttribute("aria-current", "true");
    scrollWithin(this.list, this.chosen);
  }
}
