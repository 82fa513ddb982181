// Loads the build that suits the browser, and hands it the controls.
// The address holds `scene`, `wind`, `sun` and `tier`, and can also set `backend` (webgpu or webgl2) and `msaa`.

import { hasFailed, showFailure, watchCanvas } from "./failure.js";

/** @typedef {typeof import("./webgl2/limpid_web.js")} Sea */

const query = new URLSearchParams(location.search);
const [form, main, loading, hint] = ["form", "main", "#loading", "#hint"].map((it) => document.querySelector(it));
const [message, progress] = loading.children;
const sliders = [form.wind, form.sun];

/** @returns {Promise<"webgpu" | "webgl2">} */
async function chooseBackend() {
  const asked = query.get("backend");
  if (asked !== "webgl2" && (await navigator.gpu?.requestAdapter().catch(() => null))) return "webgpu";
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  if (!gl) throw new Error("This browser offers no WebGL2. Turn on its hardware acceleration, or try another browser.");
  return "webgl2";
}

/** @param {string} url @returns {Promise<Response>} */
async function fetchWithProgress(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server gave ${response.status} for ${url}.`);
  const length = Number(response.headers.get("content-length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      if (length > 0) progress.value = Math.min(received / length, 1);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
}

/** @param {HTMLInputElement} slider */
function showValue(slider) {
  const output = slider.nextElementSibling;
  output.value = slider.disabled ? "" : slider.value + (output.dataset.unit ?? "");
}

/** @param {number} force @param {number | undefined} sunDeg @param {boolean} isDesktop */
function showSettings(force, sunDeg, isDesktop) {
  [form.wind.value, form.sun.value, form.desktop.checked] = [force, sunDeg ?? 0, isDesktop];
  form.sun.disabled = sunDeg === undefined;
  sliders.forEach(showValue);
}

/** The address's value for a slider, if it is within its range. @param {HTMLInputElement} slider */
function wishedFor({ name, min, max }) {
  const value = parseFloat(query.get(name));
  return value >= min && value <= max ? value : undefined;
}

/** The address is the only state: the controls edit it, and the program is told what it says. @param {Sea} sea */
function followForm(sea) {
  const names = sea.scenes();
  form.scene.append(...names.map((name) => new Option(name)));
  form.scene.value = names.includes(query.get("scene")) ? query.get("scene") : "moderate";
  const send = () => {
    const isDesktop = query.has("tier") ? query.get("tier") === "desktop" : undefined;
    sea.wish(form.scene.value, ...sliders.map(wishedFor), isDesktop, query.has("msaa"));
  };
  form.addEventListener("input", () => sliders.forEach(showValue));
  form.addEventListener("change", ({ target }) => {
    if (target === form.scene) sliders.forEach(({ name }) => query.delete(name));
    if (target === form.desktop) query.set("tier", target.checked ? "desktop" : "mobile");
    else query.set(target.name, target.value);
    history.replaceState(null, "", `?${query}`);
    if (!sliders.includes(target)) loading.hidden = hasFailed();
    send();
  });
  form.home.addEventListener("click", () => sea.reset_view());
  form.hidden = false;
  send();
}

/** @param {Sea} sea */
function followPointers(sea) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  let travel = 0;
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  main.addEventListener("pointerdown", (event) => {
    travel = held.size > 0 ? Infinity : 0;
    held.set(event.pointerId, event);
    hint.hidden = true;
  });
  addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const other = [...held.values()].find((pointer) => pointer !== last);
    travel += apart(event, last);
    if (other) sea.steer(0, 0, Math.log((apart(last, other) + 1) / (apart(event, other) + 1)));
    else sea.steer((event.clientX - last.clientX) / innerHeight, (event.clientY - last.clientY) / innerHeight, 0);
    held.set(event.pointerId, event);
  });
  addEventListener("pointerup", (event) => {
    if (held.delete(event.pointerId) && travel < 8) sea.tap(event.clientX / innerWidth, event.clientY / innerHeight);
  });
  addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  main.addEventListener("wheel", (event) => sea.steer(0, 0, event.deltaY / 800), { passive: true });
  hint.hidden = false;
}

// The program calls the first two. The last is its count of frames that have all their water, once it has loaded.
globalThis.limpidPage = { showSettings, showFailure, wholeFrames: () => 0 };

const backend = await chooseBackend();
document.body.dataset.backend = backend;
form.desktop.parentElement.hidden = backend !== "webgpu";
watchCanvas(backend);
const sea = await import(`./${backend}/limpid_web.js`);
await sea.default({ module_or_path: fetchWithProgress(`${backend}/limpid_web_bg.wasm`) });
followForm(sea);
followPointers(sea);
message.textContent = "Preparing the water…";
progress.removeAttribute("value");
limpidPage.wholeFrames = sea.whole_frames;
setInterval(() => (loading.hidden ||= sea.whole_frames() > 0), 100);
