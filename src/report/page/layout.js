// Lays out a graph from top to bottom, in Sugiyama's steps: rank the boxes, order each rank, then give positions.
//
// Edges that span ranks run in a *lane*: a column of empty boxes, which all such edges from one box share.
// Boxes in a vertical line form a *track* that moves as one, as in Brandes and Köpf's method.

const SPACE = { margin: 14, betweenBoxes: 16, besideLane: 12, straightGap: 11, curvedGap: 22, widestGap: 44 };
const SWEEPS = 6;
const RELAXATIONS = 12;
/** How many orders are tried at most, and how many boxes may be ordered in all. */
const [MOST_ATTEMPTS, EFFORT] = [60, 15000];
/** The width in pixels that is worth one crossing of edges. */
const CROSSING_COST = 60;

/**
 * A box has a `width`, a `height` and a list of `sources`. It gets `x` for its centre, `y` for its top, and `rank`.
 * Each edge of the result has an SVG `path`, `from`, `to` and the `rank` where it ends; in a lane, `to` is null.
 */
function layOut(boxes) {
  const unordered = rankBoxes(boxes);
  addLanes(boxes, unordered);
  const ranks = bestOrder(unordered);
  const width = placeTracks(formTracks(ranks));
  const { edges, height } = stackRanks(ranks);
  return { edges, width, height };
}

/** Each box is as low as its readers allow, so that inputs lie beside their first use. */
function rankBoxes(boxes) {
  const order = [];
  const visit = (box) => {
    if (box.rank !== undefined) return;
    box.rank = null;
    box.sources.forEach(visit);
    // A source without a rank would close a cycle.
    box.sources = [...new Set(box.sources)].filter((source) => source.rank !== null);
    box.rank = box.sources.reduce((rank, source) => Math.max(rank, source.rank + 1), 0);
    Object.assign(box, { readers: [], above: [], below: [] });
    box.sources.forEach((source) => source.readers.push(box));
    order.push(box);
  };
  boxes.forEach(visit);
  for (const box of order.toReversed().filter((box) => box.readers.length > 0)) {
    box.rank = box.readers.reduce((rank, reader) => Math.min(rank, reader.rank - 1), Infinity);
  }
  const ranks = [];
  for (const box of order) (ranks[box.rank] ??= []).push(box);
  return ranks;
}

/** Afterwards, `above` and `below` only join neighbouring ranks. */
function addLanes(boxes, ranks) {
  const connect = (upper, lower) => {
    upper.below.push(lower);
    lower.above.push(upper);
  };
  for (const box of boxes) {
    let end = box;
    for (const reader of box.readers.toSorted((a, b) => a.rank - b.rank)) {
      while (end.rank + 1 < reader.rank) {
        const step = { laneOf: box, rank: end.rank + 1, width: 0, height: 0, above: [], below: [] };
        ranks[step.rank].push(step);
        connect(end, step);
        end = step;
      }
      connect(end, reader);
    }
  }
}

/** Sweeps get stuck, so they start from several orders. These are seeded, so that like layers are drawn alike. */
function bestOrder(ranks) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647);
  const shuffled = (rank) =>
    rank
      .map((box) => [random(), box])
      .sort(([a], [b]) => a - b)
      .map(([, box]) => box);
  const attempts = Math.min(MOST_ATTEMPTS, EFFORT / sum(ranks, (rank) => rank.length));
  let best = { cost: Infinity };
  for (let attempt = 0; attempt < attempts; attempt++) {
    const order = ranks.map((rank) => (attempt === 0 ? [...rank] : shuffled(rank)));
    orderRanks(order);
    const cost = CROSSING_COST * sum(order, edgeCrossings) + placeTracks(formTracks(order));
    if (cost < best.cost) best = { order, cost };
  }
  best.order.forEach(number);
  return best.order;
}

function number(rank) {
  rank.forEach((box, position) => (box.order = position));
}

function edgesInto(rank) {
  return rank.flatMap((lower) => lower.above.map((upper) => ({ upper, lower })));
}

/** Positive if two edges lie side by side, negative if they cross, and zero if they share a box. */
function clearance(one, other) {
  return (one.upper.order - other.upper.order) * (one.lower.order - other.lower.order);
}

function edgeCrossings(rank) {
  const edges = edgesInto(rank);
  return sum(edges, (one) => sum(edges, (other) => clearance(one, other) < 0)) / 2;
}

/** Sorts each rank by the mean position of its neighbours, down and up in turn. */
function orderRanks(ranks) {
  const sortBy = (side) => (rank) => {
    const movable = rank.filter((box) => box[side].length > 0);
    const slots = movable.map((box) => box.order);
    for (const box of movable) box.pull = sum(box[side], (other) => other.order) / box[side].length;
    movable.sort((a, b) => a.pull - b.pull).forEach((box, position) => (rank[slots[position]] = box));
    number(rank);
  };
  ranks.forEach(number);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    ranks.forEach(sortBy("above"));
    ranks.toReversed().forEach(sortBy("below"));
  }
}

/** Makes edges vertical, lanes and plain chains first. Tracks never cross, so they have an order from left to right. */
function formTracks(ranks) {
  const priority = ({ upper, lower }) => {
    if (upper.laneOf && lower.laneOf) return 3;
    if (upper.below.length === 1 && lower.above.length === 1) return 2;
    return upper.laneOf || lower.laneOf ? 0 : 1;
  };
  const tracks = [];
  for (const rank of ranks) {
    for (const box of rank) box.track = null;
    const vertical = [];
    for (const edge of edgesInto(rank).sort((a, b) => priority(b) - priority(a))) {
      if (!vertical.every((other) => clearance(edge, other) > 0)) continue;
      vertical.push(edge);
      edge.lower.track = edge.upper.track;
    }
    rank.forEach((box, position) => {
      if (!box.track) tracks.push((box.track = { boxes: [], left: [], right: [] }));
      box.track.boxes.push(box);
      const neighbour = rank[position - 1];
      if (!neighbour) return;
      const space = box.laneOf || neighbour.laneOf ? SPACE.besideLane : SPACE.betweenBoxes;
      const distance = (box.width + neighbour.width) / 2 + space;
      box.track.left.push({ track: neighbour.track, distance });
      neighbour.track.right.push({ track: box.track, distance });
    });
  }
  return tracks;
}

/** Packs the tracks to the left, then lets each drift towards those that it is joined to. Gives the width. */
function placeTracks(tracks) {
  const least = (track) =>
    track.left.reduce((x, other) => Math.max(x, other.track.x + other.distance), -Infinity);
  const most = (track) =>
    track.right.reduce((x, other) => Math.min(x, other.track.x - other.distance), Infinity);
  for (const track of tracks) track.waiting = track.left.length;
  const leftToRight = tracks.filter((track) => track.waiting === 0);
  for (const track of leftToRight) {
    track.x = Math.max(0, least(track));
    for (const other of track.right) if (--other.track.waiting === 0) leftToRight.push(other.track);
    const neighbours = track.boxes.flatMap((box) => [...box.above, ...box.below]);
    track.joined = neighbours.map((box) => box.track).filter((other) => other !== track);
  }
  for (let round = 0; round < RELAXATIONS; round++) {
    for (const track of leftToRight.reverse().filter((track) => track.joined.length > 0)) {
      const wanted = sum(track.joined, (other) => other.x) / track.joined.length;
      track.x = Math.max(least(track), Math.min(most(track), wanted));
    }
  }
  const boxes = tracks.flatMap((track) => track.boxes);
  const start = boxes.reduce((x, box) => Math.min(x, box.track.x - box.width / 2), Infinity) - SPACE.margin;
  for (const box of boxes) box.x = Math.round(box.track.x - start);
  return boxes.reduce((x, box) => Math.max(x, box.x + box.width / 2), 0) + SPACE.margin;
}

/** Edges only bend between ranks, so they pass through no box. */
function stackRanks(ranks) {
  const edges = [];
  let bottom = SPACE.margin - SPACE.straightGap;
  for (const rank of ranks) {
    const arriving = edgesInto(rank).map((edge) => ({ ...edge, ...ends(edge) }));
    const bend = arriving.reduce((widest, { start, end }) => Math.max(widest, Math.abs(end - start)), 0);
    const gap = bend === 0 ? SPACE.straightGap : Math.min(SPACE.widestGap, SPACE.curvedGap + bend / 16);
    const top = bottom + Math.round(gap);
    for (const box of rank) box.y = top;
    for (const { upper, lower, start, end } of arriving) {
      const middle = (bottom + top) / 2;
      const path = `M${start} ${upper.y + upper.height}V${bottom}C${start} ${middle} ${end} ${middle - 4} ${end} ${top}`;
      edges.push({ from: upper.laneOf ?? upper, to: lower.laneOf ? null : lower, rank: lower.rank, path });
    }
    bottom = top + rank.reduce((height, box) => Math.max(height, box.height), 0);
  }
  return { edges, height: bottom + SPACE.margin };
}

/** Where an edge leaves one box and meets the next: off their centres, towards each other. */
function ends({ upper, lower }) {
  const towards = (box, other) =>
    box.x + Math.max(-box.width / 3, Math.min(box.width / 3, (other.x - box.x) / 3));
  return { start: towards(upper, lower), end: towards(lower, upper) };
}
