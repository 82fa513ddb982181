// What each scene must show.

import assert from "node:assert/strict";
import { dryPicture } from "./dry.mjs";
import { keep, measure, picture } from "./pictures.mjs";

/** A scene has water here, unless it gives its own place. */
const WATER = [0.17, 0.8, 0.32, 0.95];
const SKY = [0.3, 0.02, 0.7, 0.15];
const CABIN = [0.54, 0.5, 0.62, 0.56];

/** The page's list, in its order: each scene's wind force and sun, and where it has land in sight. */
export const SCENES = {
  calm: { wind: 2, sun: 8 },
  moderate: { wind: 5, sun: 35 },
  storm: { wind: 10, sun: 18, isOvercast: true },
  lagoon: { wind: 0.5, sun: 58 },
  underwater: { wind: 2, sun: 52 },
  night: { wind: 2, sun: null },
  beach: { wind: 3, sun: 30, land: [0.5, 0.34, 0.8, 0.39] },
  surf: { wind: 3.5, sun: 38 },
  lake: { wind: 0.5, sun: 25, land: [0.7, 0.28, 0.95, 0.42], isGlassy: true },
  river: { wind: 2, sun: 40, land: [0.05, 0.15, 0.5, 0.33] },
  waterfall: { wind: 2, sun: 42 },
  flood: { wind: 2, sun: 38, water: [0.42, 0.235, 0.56, 0.27] },
  wake: { wind: 2, sun: 33, hasBoat: true },
  rain: { wind: 0.5, sun: 40, isOvercast: true },
  harbour: { wind: 3, sun: 24, land: [0.7, 0.32, 0.82, 0.4] },
  stylized: { wind: 2, sun: 42, land: [0.62, 0.12, 0.95, 0.24] },
};

/** One of each kind: a river with a lake, an open sea in rain, a dive, lamps, and a painted coast with a boat. */
export const KINDS = ["river", "storm", "underwater", "night", "stylized"];

/** Checks the scene that the page has been told to show, and returns its picture. */
export async function checkScene(page, name, label) {
  const { wind, sun, water = WATER, land, isOvercast, isGlassy, hasBoat } = SCENES[name];
  // Unless the camera follows, the boat is out of the patch by then.
  const first = await picture(page, hasBoat ? 8 : 1);
  const second = await picture(page);
  const dry = await dryPicture(page);
  await keep(second, `${label}-${name}`);
  await keep(dry, `${label}-${name}-dry`);
  const expect = async (patch, test, problem, other = first) => {
    const found = await page.run(measure, patch, second, other);
    if (process.env.SHOTS) console.log(`  ${name} ${patch}: ${JSON.stringify(found, (_, it) => it.toFixed?.(2) ?? it)}`);
    assert(test(found), `${name}: ${problem}: ${JSON.stringify(found)}`);
  };
  // The river differs least from its bed, by 27.
  await expect(water, (it) => it.difference > 13, "it looks the same with no water", dry);
  // Ground and sky hardly change from frame to frame. Nor does glassy water, but that is blue where its bed is brown.
  if (isGlassy) await expect(water, (it) => it.blue > it.red + 15, "there is no water");
  else await expect(water, (it) => it.moving > 0.3 && it.green > 10, "there is no moving water");
  if (land) await expect(land, (it) => it.grain > 2 && it.red > it.blue && it.difference < 1, "there is no land");
  if (isOvercast) await expect(SKY, (it) => it.blue >= it.red, "the cloud is brown");
  if (hasBoat) await expect(CABIN, (it) => it.red > 0.85 * it.blue, "the boat is gone");

  const controls = await page.run(() => {
    const { wind, sun } = document.forms[0];
    const scene = new URLSearchParams(location.search).get("scene");
    return { scene, wind: wind.valueAsNumber, sun: sun.disabled ? null : sun.valueAsNumber };
  });
  assert.deepEqual(controls, { scene: name, wind, sun });
  assert.deepEqual(page.errors, []);
  return second;
}
