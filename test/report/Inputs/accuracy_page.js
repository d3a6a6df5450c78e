const ids = all("section").map((element) => element.id);
say(`sections: ${ids.join(" ")}`);

if (page.verification) {
  const ranked = column("layers", 1).map((name, row) => `${name} ${column("layers", 4)[row]}`);
  say(`ranked: ${ranked.join(", ")}`);
  const bars = all("#layers .mark").map((bar) => bar.classList[1]);
  say(`bars: ${bars.join(" ")}`);
}

if (page.tuning) {
  const inexact = page.tuning.trials.filter((trial) => trial.cosine < 1);
  const hasEveryDot = all(".within, .beyond").length === inexact.length;
  const isWithin = all(".mark.chosen")[0].cy.baseVal.value >= all(".bound")[0].y1.baseVal.value;
  say(`a dot for each trial: ${hasEveryDot}; the ring is within the bound: ${isWithin}`);
}

const misplaced = all(".mark").filter((mark) => {
  const [own, chart] = [mark, mark.ownerSVGElement].map((element) => element.getBoundingClientRect());
  return own.width === 0 || own.top < chart.top || own.bottom > chart.bottom || own.right > chart.right;
});
say(`misplaced marks: ${misplaced.length}`);
