// What the site's scripts share. Data comes as scripts, which load even from a folder on disk.
"use strict";
window.vaultkit = (() => {
  const asked = new Map();
  const received = new Map();

  function load(url) {
    if (!asked.has(url)) {
      const arrival = new Promise((resolve, reject) => {
        const script = element("script", { src: url, charset: "utf-8" });
        script.onload = () => resolve(received.get(url));
        script.onerror = () => {
          asked.delete(url);
          reject(new Error(`${url} could not be loaded`));
        };
        document.head.append(script);
      });
      asked.set(url, arrival);
    }
    return asked.get(url);
  }

  // Children that are strings stay text.
  function element(tag, attributes = {}, ...children) {
    const made = tag.startsWith("svg:")
      ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== false) made.setAttribute(name, value === true ? "" : value);
    }
    made.append(...children);
    return made;
  }

  function isDark() {
    const chosen = document.documentElement.dataset.theme;
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  }

  // Storage may be forbidden, and the site works without it.
  function quietly(use) {
    try {
      return use();
    } catch {
      return undefined;
    }
  }

  return {
    load,
    element,
    isDark,
    quietly,
    here: document.body.dataset.url,
    receive: (url, data) => received.set(url, data),
    glance: async (url) => (await load(`data/glance-${url.slice(-7, -5)}.js`))[url],
  };
})();
