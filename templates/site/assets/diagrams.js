"use strict";
mermaid.initialize({
  startOnLoad: false,
  securityLevel: "strict",
  theme: vaultkit.isDark() ? "dark" : "neutral",
});
(async () => {
  for (const [number, source] of document.querySelectorAll("main pre.mermaid").entries()) {
    // One that cannot be read stays as it was typed.
    if (!(await mermaid.parse(source.textContent, { suppressErrors: true }))) continue;
    const figure = vaultkit.element("div", { class: "mermaid" });
    figure.innerHTML = (await mermaid.render(`vk-diagram-${number}`, source.textContent)).svg;
    source.replaceWith(figure);
  }
})();
