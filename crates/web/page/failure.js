// Shows on the page whatever stops the water from being drawn.

const [box, fallBack] = ["#failure", "#fall-back"].map((selector) => document.querySelector(selector));
const cause = box.querySelector("p");
/** Asking WebGL for its errors makes the page wait for the GPU, so it is done only this often. */
const POLL_MS = 2000;

export const hasFailed = () => cause.textContent !== "";

/** Shows the first failure. Later ones are mostly its echoes. @param {string} text */
export function showFailure(text) {
  if (hasFailed()) return;
  console.error(text);
  cause.textContent = text[0].toUpperCase() + text.slice(1);
  box.hidden = false;
  document.querySelector("#loading").hidden = true;
}

/** Watches for what the program cannot see for itself. @param {"webgpu" | "webgl2"} backend */
export function watchCanvas(backend) {
  const canvas = document.querySelector("canvas");
  fallBack.hidden = backend === "webgl2";
  canvas.addEventListener("webglcontextlost", () => showFailure("The browser took away the graphics context."));
  if (backend !== "webgl2") return;
  setInterval(() => {
    // Until a frame is drawn, this would make the context, with other settings than the program's.
    const gl = limpidPage.wholeFrames() > 0 && !hasFailed() ? canvas.getContext("webgl2") : null;
    const code = gl?.getError();
    if (code && code !== gl.CONTEXT_LOST_WEBGL) showFailure(`WebGL2 refused a command, with error 0x${code.toString(16)}.`);
  }, POLL_MS);
}

addEventListener("error", ({ message }) => showFailure(message || "A script failed."));
addEventListener("unhandledrejection", ({ reason }) => showFailure(reason?.message || String(reason)));
document.querySelector("#reload").onclick = () => location.reload();
document.querySelector("#close").onclick = () => (box.hidden = true);
fallBack.onclick = () => {
  const query = new URLSearchParams(location.search);
  query.set("backend", "webgl2");
  query.delete("tier");
  location.search = query;
};
