// The <palace-table> element, for a site's own page. It shows /embed/SITE_ID in a frame, hands it
// tokens, and passes its events on. The frame's side is static/api/embedding.js.

const PALACE = new URL(".", import.meta.url);
const EVENTS = ["ready", "your_turn", "game_over", "visit_ended"];

// A <style> element would be blocked by a page with a strict Content-Security-Policy.
const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block; height: 40rem; }
  :host([hidden]) { display: none; }
  iframe { display: block; width: 100%; height: 100%; border: 0; }
`);

/** @typedef {() => string | Promise<string>} GetToken */

class PalaceTable extends HTMLElement {
  static observedAttributes = ["site", "game", "tournament", "lang"];

  #shadow = this.attachShadow({ mode: "open" });
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** @type {GetToken | undefined} */
  #getToken;
  #isTokenWanted = false;

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [styles];
    // A page may set `getToken` before this script has run, and that would hide the setter.
    const early = this.getToken;
    Reflect.deleteProperty(this, "getToken");
    this.getToken = early;
  }

  get getToken() {
    return this.#getToken;
  }

  set getToken(getToken) {
    this.#getToken = getToken;
    this.#sendToken();
  }

  connectedCallback() {
    addEventListener("message", this.#hear);
    this.#load();
  }

  disconnectedCallback() {
    removeEventListener("message", this.#hear);
    this.#frame?.remove();
    this.#frame = null;
  }

  attributeChangedCallback() {
    // Wait until the page has set all the attributes that it is setting.
    queueMicrotask(() => this.#load());
  }

  #load() {
    const site = this.getAttribute("site");
    if (!this.isConnected || !site) return;
    const url = new URL(`embed/${encodeURIComponent(site)}`, PALACE);
    url.searchParams.set("origin", location.origin);
    for (const name of ["game", "tournament", "lang"]) {
      const value = this.getAttribute(name);
      if (value) url.searchParams.set(name, value);
    }
    if (this.#frame?.src === url.href) return;
    // It stays invisible until it speaks, by which time it has the site's colours.
    this.#frame = document.createElement("iframe");
    this.#frame.style.visibility = "hidden";
    Object.assign(this.#frame, { src: url, title: "Palace", allow: "clipboard-write" });
    this.#isTokenWanted = false;
    this.#shadow.replaceChildren(this.#frame);
    explainRefusal(url, site);
  }

  /** @param {MessageEvent} message */
  #hear = ({ source, origin, data }) => {
    if (!this.#frame || source !== this.#frame.contentWindow || origin !== PALACE.origin) return;
    this.#frame.style.visibility = "";
    if (data.type === "token_wanted") {
      this.#isTokenWanted = true;
      this.#sendToken();
    } else if (EVENTS.includes(data.type)) {
      this.dispatchEvent(new CustomEvent(data.type, { detail: data.detail, bubbles: true }));
    }
  };

  async #sendToken() {
    if (!this.#isTokenWanted || !this.#getToken) return;
    this.#isTokenWanted = false;
    const frame = this.#frame;
    let token = "";
    try {
      token = String(await this.#getToken()).trim();
    } catch (error) {
      console.error("Palace: getToken failed.", error);
    }
    frame?.contentWindow?.postMessage({ type: "token", token }, PALACE.origin);
  }
}

/**
 * A browser does not tell a page why its frame stays empty, so ask the server.
 * @param {URL} url
 * @param {string} site
 */
async function explainRefusal(url, site) {
  const { status } = await fetch(url, { method: "HEAD" });
  if (status === 404) console.error(`Palace: no site has the id "${site}".`);
  if (status === 403) {
    const settings = JSON.stringify({ frame_origins: [location.origin] });
    console.error(
      `Palace: ${location.origin} may not embed this site's table. To allow it, send` +
        ` PATCH ${PALACE}v1/site with the site's key and the body ${settings}.` +
        " The list replaces the old one, so keep any other origins in it.",
    );
  }
}

customElements.define("palace-table", PalaceTable);
