// The odds calculator. It knows no rule: every number is looked up in a table.
vaultkit.load("data/odds.js").then((tables) => {
  const { element } = vaultkit;
  const sections = [...document.querySelectorAll(".vk-calculator")];
  const labelled = (words, control) => element("label", {}, element("span", { class: "vk-label" }, words), control);

  function stepper([title, values, help], start, changed) {
    const select = element("select", { "aria-label": title }, ...values.map((value) => new Option(value)));
    select.value = start;
    select.onchange = changed;
    const button = (sign, word, step) => {
      const made = element("button", { type: "button", "aria-label": `${title}: ${word}` }, sign);
      made.onclick = () => {
        select.selectedIndex = Math.max(0, Math.min(values.length - 1, select.selectedIndex + step));
        changed();
      };
      return made;
    };
    const buttons = element("div", { class: "vk-stepper" }, button("−", "less", -1), select, button("+", "more", 1));
    return { select, box: element("div", {}, element("span", { class: "vk-label" }, title), buttons, element("small", {}, help)) };
  }

  function bars(chart, winning) {
    const every = Math.ceil(chart.length / 14);
    return chart.map(([outcome, chance, height], place) =>
      element(
        "li",
        { class: winning.includes(place) && "vk-wins", title: `${outcome}: ${chance}`, style: `--height: ${height}%` },
        element("small", {}, every === 1 ? chance : ""),
        element("i"),
        element("span", {}, place % every ? "" : outcome),
      ),
    );
  }

  function build(section) {
    const table = tables[section.id];
    const who = element("select", {}, new Option("Anyone"), ...table.players.map(([name]) => new Option(name)));
    const settled = () => table.players[who.selectedIndex - 1]?.[1] ?? [];
    const inputs = table.inputs.map((input, place) => stepper(input, table.start[place], show));
    const [chance, caption] = [element("output"), element("span")];
    const [chart, working] = [element("ol", { class: "vk-bars" }), element("p", { class: "vk-filled" })];

    function show() {
      const place = inputs.reduce((sum, { select }) => sum * select.length + select.selectedIndex, 0);
      const cell = table.cells[place];
      chance.value = cell ? cell[0] : "–";
      caption.textContent = cell ? table.caption : "the rules do not allow it";
      chart.replaceChildren(...(cell ? bars(table.charts[cell[1]], table.winnings[cell[2]]) : []));
      working.textContent = settled()
        .map(([input, value, terms]) => `${table.inputs[input][0]} from the sheet: ${value}${terms && ` = ${terms}`}.`)
        .join(" ");
    }

    who.onchange = () => {
      for (const [input, value] of settled()) inputs[input].select.value = value;
      show();
    };
    const controls = [...(table.players.length ? [labelled("Who rolls", who)] : []), ...inputs.map(({ box }) => box)];
    const legend = element("span", { class: "vk-legend" }, "always succeeds");
    section.querySelector("p").after(
      element(
        "div",
        { class: "vk-panel" },
        element("div", { class: "vk-controls" }, ...controls),
        working,
        element("p", { class: "vk-chance" }, chance, " ", caption),
        element("p", { class: "vk-chart-title" }, element("span", { class: "vk-label" }, table.chartTitle), legend),
        chart,
      ),
    );
    show();
  }

  const picker = element("select");
  for (const section of sections) {
    const { system } = section.dataset;
    if (picker.lastChild?.label !== system) picker.append(element("optgroup", { label: system }));
    picker.lastChild.append(new Option(section.querySelector("h2").textContent, section.id));
    build(section);
  }

  function open(id) {
    picker.value = id;
    if (picker.selectedIndex < 0) picker.selectedIndex = 0;
    for (const section of sections) section.hidden = section.id !== picker.value;
  }

  const named = () => location.hash.slice(1);
  picker.onchange = () => {
    open(picker.value);
    vaultkit.quietly(() => history.replaceState(null, "", `#${picker.value}`));
  };
  addEventListener("hashchange", () => open(named()));
  open(named());
  if (sections.length > 1) sections[0].before(element("div", { class: "vk-controls" }, labelled("Roll", picker)));
  scrollTo(0, 0);
});
