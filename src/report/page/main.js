// A section gives an element, or nothing if its data is absent.

const sections = [
  comparisonSection,
  warningsSection,
  trialsSection,
  outputsSection,
  errorsSection,
  modelSection,
  nodesSection,
  crossingsSection,
  partitionsSection,
  rulesSection,
  opTypesSection,
]
  .map((build) => build())
  .filter(Boolean);
const contents = sections.map((element) =>
  html("a", { href: `#${element.id}` }, element.firstChild.textContent),
);

document.title = `${explanation.model} · stickler ${page.command}`;
refill(
  document.querySelector("main"),
  header(),
  html("nav", { "aria-label": "Sections" }, contents),
  sections,
);
router.start();
