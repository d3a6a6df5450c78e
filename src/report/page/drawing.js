// The dataflow of one layer: its nodes, the crossings between devices, and the tensors that enter and leave.

const LONGEST_LABEL = 28;
/** In pixels. Labels are in a monospaced font, so that boxes can be sized without being measured. */
const BOX = { character: 7.3, smallCharacter: 6.7, padding: 18, badgePadding: 18, line: 22, twoLines: 31 };

class Drawing {
  constructor(copy, showsSizes) {
    Object.assign(this, { copy, showsSizes, boxes: new Map() });
    this.nodes = new Set(showsSizes ? [...copy.nodes, ...copy.sizes] : copy.nodes);
    this.scope = commonScope(copy.nodes.map((node) => node.name));
    for (const node of this.nodes) this.boxes.set(node, this.nodeBox(node));
    for (const node of this.nodes) this.connect(node);

    const boxes = [...this.boxes.values()];
    const { edges, width, height } = layOut(boxes);
    for (const edge of edges) {
      edge.element = svg("path", { class: "edge", d: edge.path, "marker-end": edge.to && "url(#arrow)" });
    }
    this.edges = edges;
    for (const { element, x, y, width, height } of boxes) {
      element.style = `left: ${x - width / 2}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    }
    const marker = { id: "arrow", viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6 };
    const arrow = svg(
      "marker",
      { ...marker, orient: 90, markerUnits: "userSpaceOnUse" },
      svg("path", { d: "M0 0L6 3L0 6z" }),
    );
    const lines = svg(
      "svg",
      { width, height, "aria-hidden": true },
      arrow,
      edges.map((edge) => edge.element),
    );
    this.inReadingOrder = boxes.sort((a, b) => a.y - b.y || a.x - b.x);
    const elements = this.inReadingOrder.map((box) => box.element);
    this.element = html("div", { class: "drawing", style: `width: ${width}px` }, lines, elements);
  }

  isHidden(node) {
    return node?.isSize && !this.showsSizes;
  }

  connect(node) {
    for (const tensor of node.reads.filter((tensor) => tensor && !this.isHidden(tensor.producer))) {
      this.boxes.get(node).sources.push(this.arrival(tensor, crossingTo(node, tensor)));
    }
    for (const crossing of exits(node)) this.arrival(crossing.tensor, crossing);
    for (const tensor of node.results) {
      const isReadElsewhere = tensor.readers.some(
        (reader) => !this.nodes.has(reader) && !this.isHidden(reader),
      );
      const toCpu = tensor.leaves ? tensor.crossings.find((crossing) => crossing.to === "cpu") : undefined;
      if (tensor.leaves || isReadElsewhere) {
        this.boxes.set(tensor, { ...this.tensorBox(tensor), sources: [this.arrival(tensor, toCpu)] });
      }
    }
  }

  /** The box from which a tensor comes, after `crossing` if there is one. */
  arrival(tensor, crossing) {
    const key = crossing ?? (this.nodes.has(tensor.producer) ? tensor.producer : tensor);
    if (!this.boxes.has(key))
      this.boxes.set(key, crossing ? this.crossingBox(crossing) : this.tensorBox(tensor));
    return this.boxes.get(key);
  }

  label({ name }) {
    return tail(name.startsWith(this.scope) ? name.slice(this.scope.length) : name, LONGEST_LABEL);
  }

  box(item, classes, tip, width, height, ...children) {
    const element = html("a", { href: addressOf(item), class: `box ${classes}`, title: tip }, children);
    return { item, element, width: 2 * Math.ceil((width + BOX.padding) / 2), height, sources: [] };
  }

  nodeBox(node) {
    const [name, op] = [this.label(node), shortOp(node.op)];
    const label = name.toLowerCase().includes(op.toLowerCase()) ? name : `${name} ${op}`.trim();
    const otherPlace = node.isChanged ? node.otherPlace : unlikeTwin(node)?.place;
    const badge =
      otherPlace && html("span", { class: `tag ${placeClass(otherPlace)}` }, `≠ ${placeLabel(otherPlace)}`);
    const width =
      textWidth(label) * BOX.character +
      (badge ? textWidth(badge.textContent) * BOX.smallCharacter + BOX.badgePadding : 0);
    const tip = `${node.name}: ${op} on ${placeLabel(node.place)}`;
    return this.box(node, `node ${placeClass(node.place)}`, tip, width, BOX.line, label, badge);
  }

  tensorBox(tensor) {
    const label = this.label(tensor);
    const width = textWidth(label) * BOX.smallCharacter;
    return this.box(tensor, "tensor", `${tensor.name}: ${tensor.type}`, width, BOX.line, label);
  }

  crossingBox(crossing) {
    const { tensor } = crossing;
    const [move, name] = [`${direction(crossing)} ${size(tensor.bytes)}`, this.label(tensor)];
    const width = Math.max(textWidth(move), textWidth(name)) * BOX.smallCharacter;
    const lines = [html("b", {}, move), " ", html("span", {}, name)];
    const box = this.box(tensor, "crossing", `${tensor.name}: ${tensor.type}`, width, BOX.twoLines, lines);
    return { ...box, sources: [this.arrival(tensor)] };
  }

  /** Outlines the boxes of `items`, and their edges if there is only one item. Gives the first such element. */
  mark(items) {
    const isMarked = (box) => Boolean(box) && items.has(box.item);
    for (const box of this.inReadingOrder) box.element.classList.toggle("marked", isMarked(box));
    for (const { from, to, rank, element } of this.edges) {
      const feedsMarked = to ? isMarked(to) : from.readers.some((box) => isMarked(box) && box.rank > rank);
      element.classList.toggle("marked", items.size === 1 && (isMarked(from) || feedsMarked));
    }
    return this.inReadingOrder.find(isMarked)?.element;
  }
}

/** The width of a text in a monospaced font, where East Asian characters take two columns. */
function textWidth(text) {
  return sum([...text], (character) => (character >= "\u2e80" ? 2 : 1));
}
