const names = () => column("nodes", 1);

say(`first: ${names()[0]}`);
say(`second: ${names()[1]}`);
say(`images: ${all("img").length}, tiles: ${all(".tile").length}, rows: ${names().length}`);

const [scroller] = all("#nodes .scroll");
scroller.scrollTop = scroller.scrollHeight;
fire(scroller, "scroll");
say(`scrolled: ${names().length}`);

enter("#nodes input", "layer.3399");
say(`searched: ${names()} in ${texts("#nodes [role=status]")}`);
