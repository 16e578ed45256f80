// Finds the files of the site by their plain names. scripts/lib/manifest.py lists them.
(() => {
  const hashedNames = () => JSON.parse(document.getElementById("site-files").textContent);
  const hashedName = (name) => hashedNames()[name];

  /** In pieces, so that neither decoding them nor unpacking them holds the page up. */
  function bytesOf(base64) {
    const PIECE_CHARACTERS = 1 << 18;
    let start = 0;
    async function pull(stream) {
      await new Promise((resolve) => setTimeout(resolve));
      const text = atob(base64.slice(start, (start += PIECE_CHARACTERS)));
      const bytes = new Uint8Array(text.length);
      for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
      stream.enqueue(bytes);
      if (start >= base64.length) stream.close();
    }
    return new ReadableStream({ pull });
  }

  /** A file as a Response. The one-file page carries its files inside it, gzipped. It throws a text. */
  async function siteFile(name) {
    const carried = document.getElementById(name)?.textContent;
    if (carried) return new Response(bytesOf(carried).pipeThrough(new DecompressionStream("gzip")));
    const response = await fetch(hashedName(name));
    // Some hosts answer for a missing file with the front page.
    const isGone = response.status === 404 || (response.ok && response.headers.get("content-type")?.startsWith("text/html"));
    if (isGone) throw "republished";
    if (!response.ok) throw `${name}: ${response.status}`;
    return response;
  }

  const underWay = {};

  function siteText(name) {
    const read = async () => (await siteFile(name)).text();
    return (underWay[name] ??= read().catch((error) => {
      delete underWay[name];
      throw String(error);
    }));
  }

  function firstLanguage() {
    const tags = [location.hash.match(/[#&]lang=([^&]*)/)?.[1], undefined, ...navigator.languages];
    try {
      tags[1] = localStorage.getItem("tidemark.language");
    } catch {
      // Storage is blocked.
    }
    return tags.map((tag) => tag?.split(/[-_]/)[0].toLowerCase()).find((code) => hashedName(`${code}.ftl`)) ?? "en";
  }

  const texts = {};

  /** For a small file that cannot be waited for: see src/text/zone_rules.rs. */
  function siteTextNow(name) {
    texts[name] ??= document.getElementById(name)?.textContent;
    if (texts[name]) return texts[name];
    const request = new XMLHttpRequest();
    request.open("GET", hashedName(name), false);
    request.send();
    if (request.status !== 200 || request.responseText.startsWith("<")) throw name;
    return (texts[name] = request.responseText);
  }

  /** A request that cannot be waited for goes past the service worker, so its copies of those files are read ahead. */
  async function readKeptZones() {
    if (!navigator.serviceWorker?.controller) return;
    const zones = Object.entries(hashedNames()).filter(([name]) => name.startsWith("zones-"));
    await Promise.all(zones.map(async ([name, hashed]) => (texts[name] ??= await (await caches.match(hashed))?.text())));
  }

  /** The one-file page as text, with a link inside it to open on. */
  async function pageOpeningOn(fragment) {
    const isOneFile = document.getElementById("first.wasm") !== null;
    const response = isOneFile ? undefined : await fetch("tidemark.html").catch((error) => Promise.reject(String(error)));
    const page = isOneFile ? document.cloneNode(true) : new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("first.wasm")) throw "tidemark.html";
    page.getElementById("app").replaceChildren();
    page.querySelector('meta[name="opens-on"]').content = fragment;
    return `<!doctype html>${page.documentElement.outerHTML}`;
  }

  const opensOn = document.querySelector('meta[name="opens-on"]').content;
  if (opensOn && !location.hash) history.replaceState(null, "", `#${opensOn}`);

  globalThis.tidemark = { hashedName, siteFile, siteText, siteTextNow, readKeptZones, firstLanguage, pageOpeningOn };
})();
