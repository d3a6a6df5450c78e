// A chart whose vertical axis is logarithmic. Horizontal positions are percentages, so it fits any window with
// text of one size.

const PLOT = { top: 12, bottom: 220, height: 262, axisTitle: -56 };
const MOST_TICKS = 8;

class Chart {
  /** It spans whole powers of ten around the positive `values`, and scrolls if it gets less than `leastWidth`. */
  constructor({ label, values, xTitle, yTitle, leastWidth }) {
    const exponents = values.filter((value) => value > 0 && value < Infinity).map(Math.log10);
    const extreme = (pick) => exponents.reduce((a, b) => pick(a, b), exponents[0] ?? 0);
    // Zero gets a line of its own, a power of ten below the others.
    const hasZero = values.includes(0);
    this.low = Math.ceil(extreme(Math.min)) - (hasZero ? 2 : 1);
    this.high = Math.ceil(extreme(Math.max));
    this.plot = svg("svg", {
      height: PLOT.height,
      style: `min-width: ${leastWidth}px`,
      role: "group",
      "aria-label": label,
    });
    this.element = skippable("the chart", html("div", { class: "chart" }, this.plot));
    const step = Math.ceil((this.high - this.low) / MOST_TICKS);
    for (let exponent = this.low; exponent <= this.high; exponent += step) {
      this.rule(10 ** exponent, "grid");
      this.text(
        -6,
        this.y(10 ** exponent) + 4,
        "end",
        hasZero && exponent === this.low ? "0" : `1e${exponent}`,
      );
    }
    this.text(0, PLOT.height - 4, "start", xTitle);
    this.text(-(PLOT.top + PLOT.bottom) / 2, PLOT.axisTitle, "middle", yTitle).setAttribute(
      "transform",
      "rotate(-90)",
    );
  }

  x(fraction) {
    return `${100 * fraction}%`;
  }

  /** Zero is at the foot, and infinity at the top. */
  y(value) {
    const fraction = (Math.log10(value) - this.low) / (this.high - this.low);
    return PLOT.bottom - Math.min(1, Math.max(0, fraction)) * (PLOT.bottom - PLOT.top);
  }

  text(x, y, anchor, content) {
    return this.plot.appendChild(svg("text", { x, y, "text-anchor": anchor }, content));
  }

  rule(value, classes) {
    const y = this.y(value);
    this.plot.append(svg("line", { x1: 0, x2: this.x(1), y1: y, y2: y, class: classes }));
  }

  /** It leads to `item`, if there is one. `tip` shows on hovering, and names the link. */
  mark(item, shape, classes, attributes, tip) {
    const mark = svg(shape, { class: `mark ${classes}`, ...attributes }, svg("title", {}, tip));
    this.plot.append(item ? svg("a", { href: addressOf(item), "aria-label": tip }, mark) : mark);
  }
}
