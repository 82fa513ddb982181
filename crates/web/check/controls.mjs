// Works the page's controls as a visitor would.

import assert from "node:assert/strict";
import { drawFrames, keep, measure, picture } from "./pictures.mjs";

export const isShown = (page, id) => page.run((id) => !document.getElementById(id).hidden, id);

/** Sets a control, and returns whether the loading box is then shown. */
export function choose(page, name, value) {
  const set = (name, value) => {
    document.forms[0][name].value = value;
    document.forms[0][name].dispatchEvent(new Event("change", { bubbles: true }));
    return !document.getElementById("loading").hidden;
  };
  return page.run(set, name, value);
}

export async function checkSliders(page) {
  await page.until(() => document.getElementById("loading").hidden);
  assert(!(await choose(page, "wind", 7)), "a slider brings up the loading box");
  await drawFrames(page, 1);
  assert(!(await isShown(page, "loading")), "a slider brings up the loading box");
  assert.match(await page.run(() => location.search), /wind=7/);
}

/** In `river`, whose picture is `home`: a drag that would bury the camera, and the way back. */
export async function checkCamera(page, home, land) {
  assert(await isShown(page, "hint"), "nothing says that the picture can be dragged");
  await page.run(() => {
    const pointer = (type, share) => new PointerEvent(type, { clientY: share * innerHeight, bubbles: true });
    for (const event of [pointer("pointerdown", 0.5), pointer("pointermove", 0.35), pointer("pointerup", 0.35)]) {
      document.querySelector("canvas").dispatchEvent(event);
    }
  });
  const dragged = await picture(page);
  await keep(dragged, "dragged");
  assert(!(await isShown(page, "hint")), "the hint stays after a drag");
  assert((await page.run(measure, land, dragged, home)).difference > 10, "a drag does not move the camera");
  // From underneath, the ground is not drawn, and the picture is blank below the horizon.
  const ground = await page.run(measure, [0.7, 0.9, 1, 1], dragged);
  assert(ground.grain > 2, `the camera is under the ground: ${JSON.stringify(ground)}`);

  await page.run(() => document.forms[0].home.click());
  assert((await page.run(measure, land, await picture(page), home)).difference < 1, "the view is not reset");
}
