// What the tests' scripts use a page with.

const said = [];
const failures = [];
addEventListener("error", (event) => failures.push(event.message));

const say = (line) => said.push(line);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);
const column = (id, position) => texts(`#${id} td:nth-child(${position})`);
const fire = (element, type) => element.dispatchEvent(new Event(type));
const press = (id, label) =>
  all(`#${id} button`)
    .find((button) => button.textContent.startsWith(label))
    .click();

function enter(selector, value) {
  const [control] = all(selector);
  control.value = value;
  fire(control, control.tagName === "SELECT" ? "change" : "input");
}

function finish() {
  const requests = performance.getEntriesByType("resource").length + all("[src], [href]").length;
  said.push(`errors: ${failures.length}, requests: ${requests}`, ...failures);
  document.body.appendChild(document.createElement("samp")).textContent = said.join("\n");
}
