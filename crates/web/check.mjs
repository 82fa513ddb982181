// Tests both builds of the page in headless Chromium: every scene in the list, the controls, and failures to draw.
//
// Usage: node crates/web/check.mjs SITE [SCENE...]. With scenes named, only those are checked.
// BACKEND picks one build, QUERY adds to the address, SHOTS names a folder for the pictures, and SIZE is theirs.

import assert from "node:assert/strict";
import { startBrowser } from "./check/browser.mjs";
import { checkCamera, checkSliders, choose } from "./check/controls.mjs";
import { allowDryFrames } from "./check/dry.mjs";
import { BAD_STARTS, checkBreakages, expectFailure, keepDevice } from "./check/failures.mjs";
import { rationFrames } from "./check/pictures.mjs";
import { KINDS, SCENES, checkScene } from "./check/scenes.mjs";

const [site, ...named] = process.argv.slice(2);
const isFull = named.length === 0;
const size = (process.env.SIZE ?? "240x135").split("x").map(Number);
// The builds differ only in how they draw, so one goes through the whole list, and the other through each kind.
const TOURS = { webgl2: [...new Set([...KINDS, ...Object.keys(SCENES)])], webgpu: KINDS };
const browser = await startBrowser(site);

/** Runs a check, and reports its time or its failure. */
async function attempt(label, check) {
  const start = Date.now();
  await check().then(
    () => console.log(`${label}: ${((Date.now() - start) / 1000).toFixed(0)} s`),
    (error) => {
      console.error(`error: ${label}: ${error.message}`);
      process.exitCode = 1;
    },
  );
}

/** Opens one scene and switches to the others, as a phone, which must get the mobile tier even where it has WebGPU. */
function tour(backend) {
  const names = isFull ? TOURS[backend] : named;
  const query = `backend=${backend}&scene=${names[0]}&${process.env.QUERY ?? ""}`;
  const before = [keepDevice, rationFrames, allowDryFrames];
  return browser.visit({ query, size, before, isPhone: true }, async (page) => {
    for (const name of names) {
      await attempt(`${backend} ${name}`, async () => {
        if (name !== names[0]) await choose(page, "scene", name);
        const shot = await checkScene(page, name, backend);
        if (isFull && backend === "webgl2" && name === "river") await checkCamera(page, shot, SCENES.river.land);
        if (isFull && backend === "webgl2" && name === "moderate") await checkSliders(page);
      });
      if (page.errors.length > 0) throw new Error("the page has failed");
    }
    const found = await page.run(() => {
      const { scene, desktop } = document.forms[0];
      return [document.body.dataset.backend, [...scene.options].map((it) => it.value), desktop.checked];
    });
    assert.deepEqual(found, [backend, Object.keys(SCENES), query.includes("tier=desktop")]);
    if (isFull) await checkBreakages(page, backend);
  });
}

for (const backend of process.env.BACKEND ? [process.env.BACKEND] : ["webgl2", "webgpu"]) {
  await attempt(backend, () => tour(backend));
}
for (const [query, before, cause] of isFull ? BAD_STARTS : []) {
  await attempt(`${cause}`, () => browser.visit({ query, size, before: [before] }, (page) => expectFailure(page, cause)));
}
await browser.stop();
