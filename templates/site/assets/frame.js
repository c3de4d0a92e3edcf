// The theme, the phone's menu, the reader's place in the contents, and printing.
(() => {
  const { element, here, isDark, quietly } = vaultkit;
  const root = document.documentElement;

  document.querySelector(".vk-theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    quietly(() => localStorage.setItem("vaultkit-theme", root.dataset.theme));
  });

  const menu = document.querySelector(".vk-menu");
  function showMenu(shown) {
    menu.setAttribute("aria-expanded", shown);
    root.classList.toggle("vk-menu-open", shown);
  }
  menu.addEventListener("click", () => showMenu(!root.classList.contains("vk-menu-open")));
  addEventListener("keydown", (event) => event.key === "Escape" && showMenu(false));
  addEventListener("pagehide", () => showMenu(false));

  document.querySelector(`.vk-places a[href="${here}"]`)?.setAttribute("aria-current", "page");

  const contents = document.querySelector(".vk-contents");
  if (contents) {
    const folded = element("details", { class: "vk-contents vk-folded" });
    folded.append(element("summary", {}, "On this page"), contents.lastChild.cloneNode(true));
    document.querySelector(".vk-heading, .vk-welcome h1")?.after(folded);

    const links = [...contents.querySelectorAll("a")];
    const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
    const follow = () => {
      const place = headings.findLastIndex((h) => h?.getBoundingClientRect().top < innerHeight / 4);
      links.forEach((link, n) => link.classList.toggle("vk-current", n === Math.max(place, 0)));
    };
    addEventListener("scroll", follow, { passive: true });
    follow();
  }

  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = [...document.querySelectorAll(".vk-content details:not([open])")];
    for (const details of unfolded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of unfolded) details.open = false;
  });
})();
