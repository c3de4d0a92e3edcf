// Runs before the page is drawn, so that it never flashes in the wrong colours.
"use strict";
(() => {
  const root = document.documentElement;
  root.classList.add("vk-scripted");
  try {
    const theme = localStorage.getItem("vaultkit-theme");
    if (theme) root.dataset.theme = theme;
  } catch {
    // Storage may be forbidden; the system's choice then holds.
  }
})();
