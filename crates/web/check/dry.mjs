// Draws the page without its water, for a picture to compare with.

import { picture } from "./pictures.mjs";

/** Run before the page's scripts, this drops each draw with one of Limpid's shaders while `isDry` is set. */
export function allowDryFrames() {
  // Bevy's shader composer adds the module's path to each imported name, in base 32. This is "limpi".
  const isOfWater = (source) => source.includes("NRUW24DJ");
  const ofWater = new WeakSet();
  const drawsWater = new WeakMap();
  const watch = (type, name, note) => {
    const original = type.prototype[name];
    type.prototype[name] = function (...args) {
      const result = original.apply(this, args);
      note.call(this, args, result);
      return result;
    };
  };
  const dropDraws = (type, choose, draws) => {
    watch(type, choose, function ([program]) {
      drawsWater.set(this, ofWater.has(program));
    });
    for (const name of draws) {
      const original = type.prototype[name];
      type.prototype[name] = function (...args) {
        if (!(globalThis.isDry && drawsWater.get(this))) original.apply(this, args);
      };
    }
  };

  const gl = WebGL2RenderingContext;
  watch(gl, "shaderSource", ([shader, source]) => isOfWater(source) && ofWater.add(shader));
  watch(gl, "attachShader", ([program, shader]) => ofWater.has(shader) && ofWater.add(program));
  dropDraws(gl, "useProgram", ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]);

  if (!globalThis.GPUDevice) return;
  watch(GPUDevice, "createShaderModule", ([{ code }], module) => isOfWater(code) && ofWater.add(module));
  watch(GPUDevice, "createRenderPipeline", ([it], pipeline) => ofWater.has(it.fragment?.module) && ofWater.add(pipeline));
  dropDraws(GPURenderPassEncoder, "setPipeline", ["draw", "drawIndexed"]);
}

/** The next frame, as it would be with no water. @param {import("./browser.mjs").Page} page */
export async function dryPicture(page) {
  await page.run(() => (globalThis.isDry = true));
  const dry = await picture(page);
  await page.run(() => (globalThis.isDry = false));
  return dry;
}
