// Serves a folder, and drives headless Chromium over it with the DevTools protocol.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_S = 600;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const FLAGS = `--headless --disable-background-networking --disable-component-update --no-proxy-server
  --remote-debugging-pipe --disable-gpu-watchdog --enable-unsafe-webgpu --enable-unsafe-swiftshader
  --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader`.split(/\s+/);

/** The text of an event that tells of an error, if it is one. @returns {string | undefined} */
function errorIn({ method, params }) {
  if (method === "Runtime.exceptionThrown") return params.exceptionDetails.exception?.description;
  if (method === "Inspector.targetCrashed") return "the page crashed";
  // The browser reports a refused GPU command as a warning.
  if (method === "Log.entryAdded" && /^error|^warning.*(invalid|error)/is.test(params.entry.level + params.entry.text)) {
    return params.entry.text;
  }
  if (method === "Runtime.consoleAPICalled") {
    const text = params.args.map((arg) => arg.value ?? arg.description).join(" ");
    // Bevy writes its errors with `console.log`.
    if (params.type === "error" || text.startsWith("%cERROR")) return text;
  }
}

/** One tab. */
export class Page {
  /** What the console has shown of errors. @type {string[]} */
  errors = [];
  /** Unless this is set, an error in the console ends any wait. */
  expectsErrors = false;

  /** @param {(method: string, params?: object) => Promise<any>} call Sends a command of the protocol. */
  constructor(call) {
    this.call = call;
  }

  /** Runs a function in the page, and returns its result. */
  async run(action, ...args) {
    const expression = `(${action})(...${JSON.stringify(args)})`;
    const reply = await this.call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value;
  }

  /** Waits until a function in the page gives a true value, and returns it. */
  async until(test, ...args) {
    for (const start = Date.now(); Date.now() - start < 1000 * PATIENCE_S; await sleep(100)) {
      const value = await this.run(test, ...args);
      if (value) return value;
      if (this.errors.length > 0 && !this.expectsErrors) throw new Error(this.errors.slice(0, 3).join("\n"));
    }
    throw new Error(`waited ${PATIENCE_S} s for ${test}`);
  }
}

/** @param {string} site */
export async function startBrowser(site) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const body = await readFile(join(site, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const profile = await mkdtemp(join(tmpdir(), "limpid-web-"));
  // Chromium does not start as root with its sandbox on.
  const flags = [...FLAGS, `--user-data-dir=${profile}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });

  const waiting = [];
  const send = (method, params = {}, sessionId = undefined) =>
    new Promise((resolve, reject) => {
      const id = waiting.push(({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });

  /** @type {Map<string, Page>} */
  const pages = new Map();
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text))) {
      if (message.id) waiting[message.id - 1](message);
      else if (errorIn(message)) pages.get(message.sessionId)?.errors.push(errorIn(message));
    }
  });

  return {
    /**
     * Opens the page with a query, hands it to `use`, and closes it. `before` runs ahead of the page's own scripts.
     * @param {{query: string, size: [number, number], before?: (() => void)[], isPhone?: boolean}} options
     * @param {(page: Page) => Promise<void>} use
     */
    async visit({ query, size: [width, height], before = [], isPhone = false }, use) {
      const { targetId } = await send("Target.createTarget", { url: "about:blank" });
      const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
      const page = new Page((method, params) => send(method, params, sessionId));
      pages.set(sessionId, page);
      try {
        for (const domain of ["Page", "Runtime", "Log", "Inspector"]) await page.call(`${domain}.enable`);
        await page.call("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: isPhone });
        await page.call("Emulation.setTouchEmulationEnabled", { enabled: isPhone });
        for (const it of before) await page.call("Page.addScriptToEvaluateOnNewDocument", { source: `(${it})()` });
        await page.call("Page.navigate", { url: `http://127.0.0.1:${server.address().port}/index.html?${query}` });
        await use(page);
      } finally {
        await send("Target.closeTarget", { targetId });
      }
    },

    async stop() {
      send("Browser.close");
      await once(browser, "exit");
      server.close();
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
