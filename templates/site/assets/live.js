// Only in a preview: reloads the page when the site has changed.
"use strict";
(() => {
  const version = document.currentScript.dataset.version;
  let events;
  // A browser opens few connections to one server, so a tab out of sight gives its own up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.live");
    events.onmessage = (event) => event.data === version || location.reload();
  }
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => events?.close());
  addEventListener("pageshow", listen);
})();
