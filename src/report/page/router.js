// The address names what is shown, as in `#node=12`, and the history holds the controls. So Back restores both.

class Router {
  /** For each kind of item, its `show`, and a `reveal` that scrolls to it and gives it the focus. */
  views = new Map();
  controls = new Map();
  /** The link that was last followed. */
  origin = null;

  /** Calls `onChange` whenever the user or the history changes the control. */
  remember(key, control, onChange) {
    const property = control.type === "checkbox" ? "checked" : "value";
    // Otherwise the browser restores it as well, later and without an event.
    control.setAttribute("autocomplete", "off");
    control.addEventListener("input", () => {
      onChange();
      history.replaceState(this.state(), "");
    });
    this.controls.set(key, { control, property, onChange });
    return control;
  }

  state() {
    return Object.fromEntries(
      [...this.controls].map(([key, { control, property }]) => [key, control[property]]),
    );
  }

  start() {
    addEventListener("click", (event) => this.follow(event));
    addEventListener("popstate", () => this.arrive());
    this.arrive();
  }

  target() {
    const [kind, index] = location.hash.slice(1).split("=");
    return /^\d+$/.test(index) ? LINKABLE.get(kind)?.[index] : undefined;
  }

  follow(event) {
    const link = event.target.closest("a[href*='=']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.origin = link;
    this.go(link.getAttribute("href"));
    this.views.get(this.target().kind).reveal(this.target());
  }

  go(address) {
    if (address !== location.hash) history.pushState(this.state(), "", address);
    this.show();
  }

  /** An entry that has a state was seen before, and the browser scrolls back to where it was. */
  arrive() {
    const seen = history.state;
    for (const [key, { control, property, onChange }] of this.controls) {
      if (!isPresent(seen) || !(key in seen) || seen[key] === control[property]) continue;
      control[property] = seen[key];
      onChange();
    }
    history.replaceState(this.state(), "");
    const target = this.show();
    if (target && !seen) this.views.get(target.kind).reveal(target);
  }

  /** The address of a section leaves things as they are. */
  show() {
    const target = this.target();
    if (target) this.views.get(target.kind).show?.(target);
    else if (!location.hash) this.views.get("layer")?.show(undefined);
    return target;
  }
}

const router = new Router();
