// Breaks the page's own canvas or device, and checks that the page says so.

import assert from "node:assert/strict";
import { choose } from "./controls.mjs";
import { drawFrames } from "./pictures.mjs";

/** Waits for the page to show a failure, which must match `cause`. */
export async function expectFailure(page, cause) {
  page.expectsErrors = true;
  assert.match(await page.until(() => document.querySelector("#failure:not([hidden]) p")?.textContent), cause);
}

/** Run before the page's scripts, this keeps the WebGPU device where a check can reach it. */
export function keepDevice() {
  if (!globalThis.GPUAdapter) return;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...args) {
    return (globalThis.device = await requestDevice.apply(this, args));
  };
}

/** For each build: ways to break a page that is drawing, and what it must then say. */
const BREAKAGES = {
  webgl2: [
    [() => document.querySelector("canvas").getContext("webgl2").enable(0), /refused a command/],
    [() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(), /took away/],
  ],
  webgpu: [
    [() => void device.createBuffer({ size: 4, usage: 0 }), /refused a command/],
    [() => device.destroy(), /DeviceLost/],
  ],
};

/** It leaves the page broken. */
export async function checkBreakages(page, backend) {
  // Frames must run freely, so the scene is a cheap one.
  await choose(page, "scene", "calm");
  await drawFrames(page, 1);
  await page.run(() => (globalThis.lastFrame = Infinity));
  for (const [breakage, cause] of BREAKAGES[backend]) {
    // The page shows only its first failure, so that one is wiped.
    await page.run(() => document.querySelector("#failure p").replaceChildren());
    await page.run(breakage);
    await expectFailure(page, cause);
  }
}

/** Browsers in which the page cannot start: a query, what to run before the page's scripts, and what it must say. */
export const BAD_STARTS = [
  ["backend=webgl2", () => (HTMLCanvasElement.prototype.getContext = () => null), /offers no WebGL2/],
  ["backend=webgpu", () => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("no"))), /panicked/],
];
