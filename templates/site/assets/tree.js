// The folder tree. Each folder is loaded when it is first opened.
(() => {
  const { element, here, load, quietly } = vaultkit;
  const nav = document.querySelector(".vk-nav");
  const trail = [...document.querySelectorAll(".vk-trail a")].map((a) => a.getAttribute("href"));
  const kept = quietly(() => JSON.parse(sessionStorage.getItem("vaultkit-tree"))) ?? {};
  const opened = new Set([...(kept.opened ?? []), ...trail, here]);

  function link(url, name, hidden = false) {
    const current = url === here && "page";
    return element("a", { href: url, "data-hidden": hidden, "aria-current": current }, name);
  }

  async function branches(url) {
    const { folders, notes, more } = await load(`data/tree-${url.replace(".html", ".js")}`);
    const items = await Promise.all(folders.map(folder));
    items.push(...notes.map((note) => link(...note)));
    if (more) {
      items.push(element("a", { href: url, class: "vk-more" }, `${more.toLocaleString()} more`));
    }
    return element("ul", {}, ...items.map((item) => element("li", {}, item)));
  }

  async function folder([url, name]) {
    const details = element("details", { open: opened.has(url) }, element("summary", {}, name));
    let filled;
    const fill = () => (filled ??= branches(url).then((list) => details.append(list)));
    if (details.open) await fill();
    details.addEventListener("toggle", () => {
      opened[details.open ? "add" : "delete"](url);
      if (details.open) fill();
    });
    return details;
  }

  addEventListener("pagehide", () => {
    const state = JSON.stringify({ opened: [...opened].slice(-100), top: nav.scrollTop });
    quietly(() => sessionStorage.setItem("vaultkit-tree", state));
  });

  branches("browse.html").then((list) => {
    document.querySelector(".vk-tree").append(list);
    nav.scrollTop = kept.top ?? 0;
    const current = list.querySelector("[aria-current]")?.getBoundingClientRect();
    const view = nav.getBoundingClientRect();
    if (current && (current.top < view.top || current.bottom > view.bottom)) {
      nav.scrollTop += current.top - view.top - view.height / 2;
    }
  });
})();
