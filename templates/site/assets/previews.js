// A glance at a linked note, while the pointer or the keyboard rests on the link.
(() => {
  const { element, glance } = vaultkit;
  const LINKS = "main :is(a.internal-link, [data-kind=note] > a)";
  const GAP = 8;
  let popup, owner, timer;

  function hide() {
    popup?.remove();
    popup = owner = undefined;
  }

  function after(delay, act) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  async function show(link) {
    hide();
    owner = link;
    const [url, place] = link.getAttribute("href").split("#");
    const note = await glance(url).catch(() => undefined);
    if (!note || owner !== link || popup) return;
    const content = element("div", { class: "vk-content" });
    content.innerHTML = note.html;
    const target = place && content.querySelector(`#${CSS.escape(place)}`);
    for (const named of content.querySelectorAll("[id]")) named.removeAttribute("id");
    for (const own of content.querySelectorAll("a[href^='#']")) {
      own.setAttribute("href", url + own.getAttribute("href"));
    }
    const [, name, hidden] = note.nodes[0];
    const title = element("a", { class: "vk-preview-title", href: url, "data-hidden": hidden }, name);
    popup = element("div", { class: "vk-preview", role: "tooltip" }, title, content);
    document.body.append(popup);
    position(link.getClientRects()[0]);
    if (target) popup.scrollTop = target.getBoundingClientRect().top - popup.getBoundingClientRect().top - 12;
  }

  function position(link) {
    const [below, above] = [innerHeight - link.bottom, link.top];
    const goesBelow = below > popup.offsetHeight + 2 * GAP || below > above;
    const width = document.documentElement.clientWidth;
    popup.style.maxHeight = `min(22rem, ${(goesBelow ? below : above) - 2 * GAP}px)`;
    popup.style.left = `${Math.max(GAP, Math.min(link.left - 20, width - popup.offsetWidth - GAP))}px`;
    if (goesBelow) popup.style.top = `${link.bottom + GAP}px`;
    else popup.style.bottom = `${innerHeight - link.top + GAP}px`;
  }

  function restOn(target) {
    const link = target.closest(LINKS);
    if (popup?.contains(target) || (link && link === owner)) clearTimeout(timer);
    else after(link ? 300 : 200, link ? () => show(link) : hide);
  }

  document.addEventListener("pointerover", (e) => e.pointerType === "touch" || restOn(e.target));
  document.addEventListener("focusin", (e) => e.target.matches(":focus-visible") && restOn(e.target));
  addEventListener("keydown", (event) => event.key === "Escape" && after(0, hide));
  addEventListener("scroll", hide, { passive: true });
  addEventListener("pagehide", hide);
})();
