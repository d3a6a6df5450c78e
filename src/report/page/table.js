// A table that can be searched, filtered and sorted. Rows are drawn as they are scrolled to.

const ROWS_AT_ONCE = 200;
const FEWEST_TO_SEARCH = 10;

/**
 * A column has a `heading`, and a `value` for each row that it is sorted and searched by. It may have a
 * `show` that gives the cell's content, and a `kind`: "name", "prose" or "number". With a `term` such as "rule",
 * a search for "rule 2" finds the rows whose value is 2.
 *
 * A filter has a `key`, a `control` and an `accepts` for rows. If `opens` gives a row an item, a click anywhere
 * in the row follows its link to that.
 */
class Table {
  constructor(noun, columns, rows, { filters = [], opens } = {}) {
    Object.assign(this, { noun, rows, filters, opens, sorted: null, direction: 1 });
    this.columns = columns.filter(Boolean);
    const label = `Search ${noun}s`;
    this.search = html("input", { type: "search", placeholder: label, "aria-label": label });
    this.status = html("span", { role: "status" });
    this.headings = this.columns.map((column) => {
      const button = html("button", { onclick: () => this.sortBy(column) }, column.heading);
      return html("th", { class: column.kind }, button);
    });
    this.body = html("tbody");
    const table = html("table", {}, html("thead", {}, html("tr", {}, this.headings)), this.body);
    this.scroller = html("div", { class: "scroll", onscroll: () => this.drawIfNearEnd() }, table);
    const isLong = rows.length >= FEWEST_TO_SEARCH;
    const bar = (isLong || filters.length > 0) && this.controls();
    this.element = html("div", {}, bar, isLong ? skippable(`the ${noun}s`, this.scroller) : this.scroller);
    this.update();
  }

  controls() {
    const controls = [{ key: "search", control: this.search }, ...this.filters].map(
      ({ key, control, label }) => {
        router.remember(`${this.noun} ${key}`, control, () => this.update());
        return label ? html("label", {}, control, label) : control;
      },
    );
    return html("div", { class: "controls" }, controls, this.status);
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

  /** The tests that a row must pass to match the search. */
  searchTests() {
    const tests = [];
    let query = this.search.value.toLowerCase();
    for (const { term, value } of this.columns.filter((column) => column.term)) {
      query = query.replace(new RegExp(`(?<!\\S)${term} +(\\d+)(?!\\S)`), (_, number) => {
        tests.push((row) => value(row) === Number(number));
        return "";
      });
    }
    const words = query.split(" ").filter(Boolean);
    const searched = this.columns.filter((column) => column.kind !== "number");
    const hasWords = (row) => {
      const text = searched
        .map((column) => column.value(row))
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return words.length > 0 ? [...tests, hasWords] : tests;
  }

  update() {
    const tests = [...this.filters.map((filter) => filter.accepts), ...this.searchTests()];
    this.shown = this.rows.filter((row) => tests.every((test) => test(row)));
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
    const drawn = this.body.childElementCount;
    this.body.append(...this.shown.slice(drawn, drawn + ROWS_AT_ONCE).map((row) => this.rowElement(row)));
  }

  rowElement(row) {
    const cells = this.columns.map((column) => {
      const value = column.value(row) ?? null;
      return html(
        "td",
        { class: column.kind },
        value !== null && column.show ? column.show(value, row) : value,
      );
    });
    const item = this.opens?.(row);
    const open = ({ target, currentTarget }) => {
      const isSelectingText = !getSelection().isCollapsed;
      if (target.closest("a") || isSelectingText) return;
      currentTarget.querySelector(`a[href="${addressOf(item)}"]`).click();
    };
    return html("tr", item ? { class: "opens", onclick: open } : {}, cells);
  }

  /** Scrolls to a row and gives it the focus. A search that hides it is cleared. */
  reveal(row) {
    if (!this.shown.includes(row)) {
      this.search.value = "";
      this.search.dispatchEvent(new Event("input"));
    }
    const position = this.shown.indexOf(row);
    while (this.body.childElementCount <= position) this.drawMore();
    filled(this.body.children[position], { tabindex: -1 }, []).focus();
  }
}
