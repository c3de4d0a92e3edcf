// The notes around this one, as a small graph.
(() => {
  const { element, glance } = vaultkit;
  const box = document.querySelector(".vk-graph > div");
  if (!box) return;
  const [WIDTH, HEIGHT] = [280, 250];

  // Springs along the links, with each name pushing the others out of its own room.
  function arrange(nodes, edges) {
    nodes.forEach((node, n) => {
      const angle = (2 * Math.PI * n) / (nodes.length - 1) + 0.6;
      node.x = n && Math.cos(angle) * 90;
      node.y = n && Math.sin(angle) * 90;
    });
    for (let step = 0, steps = 400; step < steps; step++) {
      const pull = 0.02 * Math.max(0, 1 - step / (0.7 * steps));
      for (const [one, other] of edges) {
        const [a, b] = [nodes[one], nodes[other]];
        const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
        nudge(a, b, ((length - 95) / length) * (one ? pull / 4 : pull));
      }
      nodes.forEach((a, n) => nodes.slice(n + 1).forEach((b) => separate(a, b)));
      nodes[0].x = nodes[0].y = 0;
      for (const node of nodes) {
        node.x = clamp(node.x, (WIDTH - node.width) / 2 - 4);
        node.y = clamp(node.y + 5, HEIGHT / 2 - 18) - 5;
      }
    }
  }

  const clamp = (value, most) => Math.max(-most, Math.min(most, value));

  function nudge(a, b, share) {
    const [x, y] = [(b.x - a.x) * share, (b.y - a.y) * share];
    [a.x, a.y, b.x, b.y] = [a.x + x, a.y + y, b.x - x, b.y - y];
  }

  function separate(a, b) {
    const across = Math.abs(b.x - a.x) / ((a.width + b.width) / 2 + 10);
    const apart = Math.hypot(across, Math.abs(b.y - a.y) / 40) || 0.01;
    if (apart < 1.1) nudge(a, b, -Math.min(0.25 * (1.1 / apart - 1), 0.5));
  }

  function draw({ nodes: named, edges }) {
    const longest = named.length > 12 ? 16 : 22;
    const nodes = named.map(([url, name, hidden]) => {
      const letters = [...name];
      const label = letters.length > longest ? `${letters.slice(0, longest - 1).join("").trim()}…` : name;
      return { url, name, hidden, label, width: label.length * 5.4 };
    });
    arrange(nodes, edges);
    const lines = edges.map(([one, other]) => {
      const [a, b] = [nodes[one], nodes[other]];
      return element("svg:line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: one ? "vk-far" : "" });
    });
    const links = nodes.map((node, n) => {
      const link = element(
        "svg:a",
        { href: node.url, "data-hidden": node.hidden, "aria-current": n === 0 && "page" },
        element("svg:title", {}, node.name),
        element("svg:circle", { cx: node.x, cy: node.y, r: n ? 4.5 : 7 }),
        element("svg:text", { x: node.x, y: node.y + (n ? 15 : 18) }, node.label),
      );
      const light = (on) => () =>
        edges.forEach((edge, e) => lines[e].classList.toggle("vk-lit", on && edge.includes(n)));
      for (const event of ["pointerenter", "focus"]) link.addEventListener(event, light(true));
      for (const event of ["pointerleave", "blur"]) link.addEventListener(event, light(false));
      return link;
    });
    const viewBox = `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`;
    box.append(element("svg:svg", { viewBox, role: "group", "aria-label": "Linked pages" }, ...lines, ...links));
  }

  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    watcher.disconnect();
    glance(box.dataset.url).then(draw);
  });
  watcher.observe(box);
})();
