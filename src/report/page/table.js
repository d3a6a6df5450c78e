// A table that can be searched and sorted. Rows are drawn as they are scrolled to.

const ROWS_AT_ONCE = 200;
const FEWEST_TO_SEARCH = 10;

/**
 * A column has a `heading`, and a `value` for each row that it is sorted and searched by. It may have a
 * `show` that gives the cell's content, and a `kind`: "name", "prose" or "number".
 */
class Table {
  constructor(noun, columns, rows, controls = []) {
    Object.assign(this, { noun, columns, rows, accepts: () => true, sorted: null, direction: 1 });
    this.search = html("input", {
      type: "search",
      placeholder: `Search ${noun}s`,
      "aria-label": `Search ${noun}s`,
      oninput: () => this.update(),
    });
    this.status = html("span", { role: "status" });
    this.headings = columns.map((column) => {
      const button = html("button", { onclick: () => this.sortBy(column) }, column.heading);
      return html("th", { class: column.kind ?? "" }, button);
    });
    this.body = html("tbody");
    const table = html("table", {}, html("thead", {}, html("tr", {}, this.headings)), this.body);
    this.scroller = html("div", { class: "scroll", onscroll: () => this.drawIfNearEnd() }, table);
    const hasControls = controls.length > 0 || rows.length >= FEWEST_TO_SEARCH;
    const bar = hasControls && html("div", { class: "controls" }, this.search, controls, this.status);
    this.element = html("div", {}, bar, this.scroller);
    this.update();
  }

  sortBy(column) {
    const firstDirection = column.kind === "number" ? -1 : 1;
    this.direction = this.sorted === column ? -this.direction : firstDirection;
    this.sorted = column;
    this.headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    const order = this.direction > 0 ? "ascending" : "descending";
    this.headings[this.columns.indexOf(column)].setAttribute("aria-sort", order);
    this.update();
  }

  update() {
    const words = this.search.value.toLowerCase().split(" ").filter(Boolean);
    const searched = this.columns.filter((column) => column.kind !== "number");
    const hasWords = (row) => {
      const text = searched
        .map((column) => column.value(row))
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    };
    this.shown = this.rows.filter((row) => this.accepts(row) && (words.length === 0 || hasWords(row)));
    if (this.sorted) this.shown.sort(this.comparison());
    const whole = counted(this.rows.length, this.noun);
    const isAll = this.shown.length === this.rows.length;
    this.status.textContent = isAll ? whole : `${this.shown.length.toLocaleString("en")} of ${whole}`;
    this.body.replaceChildren();
    this.scroller.scrollTop = 0;
    this.drawMore();
  }

  /** Rows without a value come last either way, and "layer.2" comes before "layer.10". */
  comparison() {
    const { value, kind } = this.sorted;
    const compare = kind === "number" ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    return (one, other) => {
      const [a, b] = [value(one) ?? null, value(other) ?? null];
      return a === null || b === null ? (a === null) - (b === null) : this.direction * compare(a, b);
    };
  }

  drawIfNearEnd() {
    const { scrollTop, clientHeight, scrollHeight } = this.scroller;
    if (scrollTop + 2 * clientHeight >= scrollHeight) this.drawMore();
  }

  drawMore() {
    const cell = (column, row) => {
      const value = column.value(row) ?? null;
      const content = value !== null && column.show ? column.show(value, row) : value;
      return html("td", { class: column.kind ?? "" }, content);
    };
    const drawn = this.body.childElementCount;
    for (const row of this.shown.slice(drawn, drawn + ROWS_AT_ONCE)) {
      this.body.append(
        html(
          "tr",
          {},
          this.columns.map((column) => cell(column, row)),
        ),
      );
    }
  }
}
