// The partitions as a graph. They wind along the rows in the order that they run, so that each touches
// the next, and they shrink as their number grows.

const GRAPH_WIDTH = 1152;
const MOST_TILES = 10000;
const TILE_SIZES = [
  { upTo: 24, width: 140, height: 52, gap: 28, hasLabels: true, hasAllEdges: true },
  { upTo: 120, width: 34, height: 24, gap: 14, hasCounts: true, hasAllEdges: true },
  { upTo: 800, width: 16, height: 16, gap: 7 },
  { upTo: Infinity, width: 10, height: 10, gap: 4 },
];

class PartitionGraph {
  /** `onChoose` gets the index of a partition, or null. */
  constructor({ partitions, nodes, totals }, onChoose) {
    Object.assign(this, { totals, onChoose, partitions: partitions.slice(0, MOST_TILES), chosen: null });
    this.size = TILE_SIZES.find((size) => partitions.length <= size.upTo);
    this.perRow = Math.floor(GRAPH_WIDTH / (this.size.width + this.size.gap));
    this.members = partitions.map(() => []);
    for (const node of nodes) this.members[node.partition]?.push(node);
    this.edges = this.partitions.flatMap(({ reads }, to) => reads.map((from) => ({ from, to })));
    this.edges = this.edges.filter(({ from }) => from < MOST_TILES);

    this.tiles = this.partitions.map((_, index) => this.tile(index));
    this.chosenEdges = svg("g");
    const drawn = this.edges.filter(({ from, to }) => this.size.hasAllEdges || to === from + 1);
    const rows = Math.ceil(this.partitions.length / this.perRow);
    const height = rows * (this.size.height + this.size.gap) + this.size.gap / 2;
    const arrow = { id: "arrow", viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6 };
    this.element = svg(
      "svg",
      { viewBox: `0 0 ${GRAPH_WIDTH} ${height}`, role: "group", "aria-label": "Partitions" },
      svg("marker", { ...arrow, orient: "auto" }, svg("path", { class: "arrowhead", d: "M0 0L6 3L0 6z" })),
      this.tiles,
      svg(
        "g",
        {},
        drawn.map((edge) => this.edge(edge, this.isFar(edge) ? "edge far" : "edge")),
      ),
      this.chosenEdges,
    );
  }

  centre(index) {
    const { width, height, gap } = this.size;
    const [row, step] = [Math.floor(index / this.perRow), index % this.perRow];
    const column = row % 2 === 0 ? step : this.perRow - 1 - step;
    return { x: column * (width + gap) + width / 2 + 1, y: row * (height + gap) + height / 2 + gap };
  }

  isFar({ from, to }) {
    return to !== from + 1 && this.centre(from).y !== this.centre(to).y;
  }

  tile(index) {
    const { width, height, hasLabels, hasCounts } = this.size;
    const [partition, members] = [this.partitions[index], this.members[index]];
    const place = members.some((node) => node.quantized) ? "int8" : partition.device;
    const heaviest = members.toSorted((a, b) => b.operations - a.operations);
    const ops = [...new Set(heaviest.map((node) => node.op.replace(/^onnx\./, "")))].join(", ");
    const label = `${placeLabel(place)}, ${counted(partition.nodes, "node")}`;
    const arithmetic = `${percent(share(this.totals, partition.operations))} of the arithmetic`;
    const text = (y, content) => svg("text", { y, "text-anchor": "middle" }, content);
    const { x, y } = this.centre(index);
    const toggle = () => this.choose(this.chosen === index ? null : index);
    const attributes = { class: `tile ${placeClass(place)}`, transform: `translate(${x} ${y})`, onclick: toggle };
    const keyboard = { tabindex: 0, role: "button", onkeydown: (event) => event.key === "Enter" && toggle() };
    return svg(
      "g",
      { ...attributes, ...(hasLabels && keyboard) },
      svg("title", {}, `Partition ${index}: ${label}, ${arithmetic}\n${ops}`),
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 6 }),
      hasLabels && [text(-4, label), text(13, ops.length > 19 ? `${ops.slice(0, 18)}…` : ops)],
      hasCounts && text(4, partition.nodes),
    );
  }

  /** Straight between neighbours and between rows, and an arch over the tiles within a row. */
  edge({ from, to }, classes) {
    const { width, height, gap, hasAllEdges } = this.size;
    const [a, b] = [this.centre(from), this.centre(to)];
    let path;
    if (a.y !== b.y) {
      const down = (Math.sign(b.y - a.y) * height) / 2;
      const middle = (a.y + b.y) / 2;
      path = `M${a.x} ${a.y + down}C${a.x} ${middle} ${b.x} ${middle} ${b.x} ${b.y - down}`;
    } else if (Math.abs(to - from) === 1) {
      const across = (Math.sign(b.x - a.x) * width) / 2;
      path = `M${a.x + across} ${a.y}L${b.x - across} ${b.y}`;
    } else {
      const [top, peak] = [a.y - height / 2, a.y - height / 2 - gap];
      path = `M${a.x} ${top}C${a.x} ${peak} ${b.x} ${peak} ${b.x} ${top}`;
    }
    return svg("path", { class: classes, d: path, ...(hasAllEdges && { "marker-end": "url(#arrow)" }) });
  }

  choose(index) {
    this.tiles[this.chosen]?.classList.remove("chosen");
    this.tiles[index]?.classList.add("chosen");
    this.chosen = index;
    const touching = this.edges.filter(({ from, to }) => from === index || to === index);
    this.chosenEdges.replaceChildren(...touching.map((edge) => this.edge(edge, "edge chosen")));
    this.onChoose(index);
  }
}
