// A section is a function of the page's data. It gives elements, or nothing if its data is absent.

const SECTIONS = [
  header,
  warningsSection,
  trialsSection,
  outputsSection,
  layersSection,
  partitionAndNodeSections,
  rulesSection,
  opTypesSection,
];

const page = JSON.parse(document.getElementById("data").textContent);
document.title = `${page.explanation.model} · stickler ${page.command}`;
filled(
  document.querySelector("main"),
  {},
  SECTIONS.map((build) => build(page)),
);
