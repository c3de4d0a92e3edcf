// Full-text search. It looks through the text itself, so any part of a word in any script is found.
(() => {
  const { element, load } = vaultkit;
  const MOST_RESULTS = 40;
  const input = element("input", {
    type: "search",
    placeholder: "Search the site",
    role: "combobox",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": "Search the site",
    "aria-controls": ":results",
    "aria-expanded": "true",
  });
  const results = element("div", { id: ":results", role: "listbox", "aria-label": "Results" });
  const status = element("p", { role: "status" });
  const dialog = element("dialog", { class: "vk-search", "aria-label": "Search" });
  dialog.append(input, results, status);
  document.body.append(dialog);

  // Without case or accents, and as long as the text, so that a place in one is a place in both.
  function folded(text) {
    return text.replace(/[^\0-\x7f]/g, foldedLetter).toLowerCase();
  }
  function foldedLetter(letter) {
    if ("‘’".includes(letter)) return "'";
    return letter < "\u2000" ? letter.normalize("NFD")[0] : letter;
  }

  let loading;
  async function loadPages() {
    const first = await load("data/search-0.js");
    const parts = Array.from({ length: first.parts }, (_, n) => load(`data/search-${n}.js`));
    return (await Promise.all(parts)).flatMap((part) =>
      part.pages.map(([url, title, folder, names, typed]) => {
        const [name, text] = [title.normalize(), typed.normalize()];
        const keys = { name: folded(name), names: folded(names.normalize()), text: folded(text) };
        return { url, name, folder, text, keys };
      }),
    );
  }
  const pages = () => (loading ??= loadPages());

  const startsWord = (text, at) => at === 0 || !/[\p{L}\p{N}]/u.test(text[at - 1]);

  function worth(text, word, most) {
    let sum = 0;
    for (let at = text.indexOf(word); at >= 0 && most--; at = text.indexOf(word, at + word.length)) {
      sum += startsWord(text, at) ? 1 : 0.2;
    }
    return sum;
  }

  function score({ keys }, words) {
    let total = 0;
    for (const word of words) {
      const inNames = 30 * worth(keys.name, word, 1) + 15 * worth(keys.names, word, 1);
      const found = inNames + worth(keys.text, word, 8);
      if (!found) return 0;
      total += found;
    }
    const phrase = words.join(" ");
    if (words.length > 1 && keys.text.includes(phrase)) total += 12;
    if (keys.name.includes(phrase)) total += (40 * phrase.length) / keys.name.length;
    return total;
  }

  function marked(text, words) {
    const key = folded(text);
    const pieces = [];
    let done = 0;
    for (let at = 0; at < text.length; at++) {
      const word = words.find((candidate) => key.startsWith(candidate, at));
      if (word && at >= done) {
        pieces.push(text.slice(done, at), element("mark", {}, text.slice(at, at + word.length)));
        done = at + word.length;
      }
    }
    return [...pieces, text.slice(done)];
  }

  function excerpt({ text, keys }, words) {
    const at = [words.join(" "), ...words].map((w) => keys.text.indexOf(w)).find((n) => n >= 0) ?? 0;
    const space = text.indexOf(" ", at - 50);
    const start = at <= 50 ? 0 : space >= 0 && space < at ? space + 1 : at - 30;
    return (start ? "…" : "") + text.slice(start, start + 220);
  }

  function result(page, words, number) {
    return element(
      "a",
      { href: page.url, id: `:result-${number}`, role: "option", tabindex: "-1" },
      element("b", {}, ...marked(page.name, words)),
      element("small", {}, page.folder.replaceAll("/", " › ")),
      element("p", {}, ...marked(excerpt(page, words), words)),
    );
  }

  let chosen = 0;
  function choose(number) {
    const options = [...results.children];
    chosen = (number + options.length) % options.length || 0;
    options.forEach((option, n) => option.setAttribute("aria-selected", n === chosen));
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  async function search() {
    let all;
    try {
      all = await pages();
    } catch {
      loading = undefined;
      status.textContent = "The search could not be loaded. Type to try again.";
      return;
    }
    const typed = folded(input.value.normalize()).matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g);
    const words = [...typed].map((match) => match[1] ?? match[0]);
    const found = (words.length ? all : [])
      .map((page) => [score(page, words), page])
      .filter(([points]) => points)
      .sort((one, other) => other[0] - one[0]);
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(([, p], n) => result(p, words, n)));
    const count = found.length === 1 ? "1 page" : `${found.length.toLocaleString()} pages`;
    if (!words.length) status.textContent = "Type a name, a #tag, or any words from a page.";
    else if (!found.length) status.textContent = "No page has those words.";
    else status.textContent = found.length > MOST_RESULTS ? `The best of ${count}` : count;
    choose(0);
  }

  let searching;
  function open() {
    if (!dialog.open) dialog.showModal();
    input.select();
    searching = search();
  }

  document.querySelector(".vk-search-button").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = event.target.closest?.("input, textarea, select");
    const held = event.ctrlKey || event.metaKey;
    if (held ? event.key === "k" : event.key === "/" && !typing) {
      event.preventDefault();
      open();
    }
  });
  input.addEventListener("input", () => (searching = search()));
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter" || event.key === "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") return dialog.close();
    await searching;
    if (step) choose(chosen + step);
    else results.children[chosen]?.click();
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || event.target.closest("a")) dialog.close();
  });
})();
