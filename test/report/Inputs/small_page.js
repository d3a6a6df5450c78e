const names = () => column("nodes", 1).join(" ");

say(
  `sections: ${all("section")
    .map((element) => element.id)
    .join(" ")}`,
);
const colours = new Set(all(".tile rect").map((element) => getComputedStyle(element).fill));
const places = all(".tile").map((element) => element.classList[1]);
say(`tiles: ${places.join(" ")}, in ${colours.size} colours, with ${all(".edge").length} edges`);
say(`all: ${names()}`);
say(`reason: ${column("nodes", 7)[1]}`);
say(`matches: ${column("rules", 4).join(" ")}`);

press("nodes", "Node");
say(`by name: ${names()}`);
press("nodes", "Node");
say(`reversed: ${names()}`);
press("nodes", "Rule");
say(`by rule: ${names()}`);

enter("#nodes input", "matmul QUALIFYING");
say(`searched: ${names()}`);
enter("#nodes input", "");
enter("#nodes select", "cpu");
say(`on the CPU: ${names()}`);
enter("#nodes select", "");

fire(all(".tile")[3], "click");
say(`partition 3: ${names()}`);
press("nodes", "Partition 3");
say(`cleared: ${texts("#nodes [role=status]")}`);
