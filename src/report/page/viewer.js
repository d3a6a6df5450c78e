// The section that draws the model: the overview, the drawing of one block, and the details of what is chosen.

class Viewer {
  constructor() {
    this.overview = new Overview();
    this.copyMenu = html("select", {
      "aria-label": "Layer to draw",
      oninput: () => router.go(this.copyMenu.value),
    });
    this.sizesBox = router.remember("sizes", html("input", { type: "checkbox" }), () => this.show(this.item));
    this.sizesText = html("span");
    this.sizesControl = html("label", {}, this.sizesBox, this.sizesText);
    this.title = html("b");
    this.pane = html("div", { class: "pane", role: "group", "aria-label": "Dataflow" });
    const leave = (event) => event.key === "Escape" && this.leaveDetails();
    this.details = html("aside", { tabindex: -1, "aria-label": "Details", onkeydown: leave });
    const controls = html("div", { class: "controls" }, this.title, this.copyMenu, this.sizesControl);
    this.stage = html("div", { class: "stage" }, controls, skippable("the drawing", this.pane), this.details);
    this.element = section(
      "model",
      "Model",
      this.legend(),
      model.blocks.length > 1 && this.overview.element,
      this.stage,
    );
    for (const kind of INSPECTORS.keys()) router.views.set(kind, this);
  }

  legend() {
    const { against } = explanation;
    const hasVariants = model.blocks.some((block) => block.like);
    const elsewhere = [against && `under ${against.config}`, hasVariants && "in most other layers"].filter(
      Boolean,
    );
    return [
      model.places.map(tag),
      " A dashed box is a tensor that crosses between devices.",
      elsewhere.length > 0 && ` After ≠ is where a node runs ${elsewhere.join(", or else ")}.`,
      page.selection && [" The nodes of ", code(`--node ${page.selection.pattern}`), " are outlined."],
    ];
  }

  /** What `--node` or `--against` is about, or else the block with the most arithmetic. */
  defaultCopy() {
    const find = (test) => model.nodes.find(test)?.copy;
    const heavier = (a, b) => (arithmeticOf(b.nodes) > arithmeticOf(a.nodes) ? b : a);
    return (
      find((node) => node.isSelected && node.isChanged) ??
      find((node) => node.isSelected) ??
      find((node) => node.isChanged) ??
      model.blocks.reduce(heavier).copies[0]
    );
  }

  /** The drawing stays on its layer if the item is there too. */
  show(item = this.defaultCopy()) {
    this.item = item;
    const inspector = INSPECTORS.get(item.kind);
    const nodes = inspector.nodes(item);
    const shown = this.drawing?.copy;
    const home = nodes.find((node) => node.copy === shown) ?? this.homeOf(item, nodes);
    const copy = item.kind === "layer" ? item : (home?.copy ?? shown ?? this.defaultCopy());
    const here = nodes.filter((node) => node.copy === copy);
    const needsSizes =
      item.kind === "tensor" ? item.producer?.isSize : here.length > 0 && here.every((node) => node.isSize);
    this.draw(copy, Boolean(needsSizes) || this.sizesBox.checked);
    this.sizesBox.disabled = Boolean(needsSizes);

    this.marked = this.drawing.mark(new Set(item.kind === "tensor" ? [item, ...this.ownerOf(item)] : nodes));
    const changed =
      copy !== shown &&
      this.drawing.inReadingOrder.find((box) => box.item.isChanged || this.isUnlike(box.item));
    const centred = this.marked ?? changed?.element;
    if (centred) scrollWithin(this.pane, centred);
    refill(this.details, inspector.details(item));
    this.details.scrollTop = 0;
  }

  isUnlike(item) {
    return item.kind === "node" && unlikeTwin(item);
  }

  /** A crossing is drawn with the nodes that read it. */
  homeOf(item, nodes) {
    return (item.kind === "tensor" && item.readers.find((reader) => crossingTo(reader, item))) || nodes[0];
  }

  /** A tensor that stays in its layer and on its device has no box, so its producer stands for it. */
  ownerOf(tensor) {
    return this.drawing.inReadingOrder.some((box) => box.item === tensor) ? [] : [tensor.producer];
  }

  draw(copy, showsSizes) {
    const before = this.drawing;
    if (before?.copy === copy && before.showsSizes === showsSizes) return;
    const { block, sizes } = copy;
    this.drawing = new Drawing(copy, showsSizes);
    refill(this.pane, this.drawing.element);
    if (before?.copy.block !== block) {
      refill(this.title, blockTitle(block));
      refill(
        this.copyMenu,
        block.copies.map((other) => html("option", { value: addressOf(other) }, other.title)),
      );
      this.overview.choose(block);
      this.pane.scrollTo(0, 0);
      scrollWithin(this.pane, this.drawing.inReadingOrder[0].element);
    }
    this.copyMenu.value = addressOf(copy);
    this.copyMenu.hidden = block.copies.length === 1;
    this.sizesControl.hidden = sizes.length === 0;
    refill(this.sizesText, `Also draw the ${counted(sizes.length, "node")} for sizes`);
  }

  reveal(item) {
    const isFromOverview = this.overview.list.contains(router.origin) && item.kind === "layer";
    if (isFromOverview) return;
    this.stage.scrollIntoView({ block: "nearest" });
    this.details.focus({ preventScroll: true });
  }

  leaveDetails() {
    (router.origin?.isConnected ? router.origin : this.marked)?.focus();
  }
}

/** With no node to draw, rules and folded nodes still have details. */
function emptyViewer() {
  const details = html("aside", { tabindex: -1, "aria-label": "Details", hidden: "" });
  const show = (item) => {
    details.hidden = !item;
    refill(details, item && INSPECTORS.get(item.kind).details(item));
  };
  for (const kind of INSPECTORS.keys()) router.views.set(kind, { show, reveal: () => details.focus() });
  return section("model", "Model", "No node is left to run.", details);
}

function modelSection() {
  return model.blocks.length > 0 ? new Viewer().element : emptyViewer();
}
