// A chart whose vertical axis is logarithmic.

const PLOT = { left: 76, right: 1140, top: 12, bottom: 220, height: 262 };
const MOST_TICKS = 8;

class Chart {
  /** It spans whole powers of ten around the positive `values`. */
  constructor({ label, values, xTitle, yTitle }) {
    const exponents = values.filter((value) => value > 0).map(Math.log10);
    const extreme = (pick) => exponents.reduce((a, b) => pick(a, b), exponents[0] ?? 0);
    this.low = Math.ceil(extreme(Math.min)) - 1;
    this.high = Math.ceil(extreme(Math.max));
    const viewBox = `0 0 ${GRAPH_WIDTH} ${PLOT.height}`;
    this.element = svg("svg", { viewBox, role: "img", "aria-label": label });
    const step = Math.ceil((this.high - this.low) / MOST_TICKS);
    for (let exponent = this.high; exponent >= this.low; exponent -= step) {
      this.rule(10 ** exponent, "grid");
      this.text(PLOT.left - 6, this.y(10 ** exponent) + 4, "end", `1e${exponent}`);
    }
    this.text(this.x(0.5), PLOT.height - 4, "middle", xTitle);
    this.text(-(PLOT.top + PLOT.bottom) / 2, 12, "middle", yTitle).setAttribute("transform", "rotate(-90)");
  }

  x(fraction) {
    return PLOT.left + fraction * (PLOT.right - PLOT.left);
  }

  /** Zero is at the foot, and infinity at the top. */
  y(value) {
    const fraction = (Math.log10(value) - this.low) / (this.high - this.low);
    return PLOT.bottom - Math.min(1, Math.max(0, fraction)) * (PLOT.bottom - PLOT.top);
  }

  text(x, y, anchor, content) {
    return this.element.appendChild(svg("text", { x, y, "text-anchor": anchor, class: "faint" }, content));
  }

  rule(value, classes) {
    const y = this.y(value);
    this.element.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y, class: classes }));
  }

  /** `tip` shows on hovering. */
  mark(shape, classes, attributes, tip) {
    this.element.append(svg(shape, { class: `mark ${classes}`, ...attributes }, svg("title", {}, tip)));
  }
}
