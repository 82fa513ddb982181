// Takes pictures of the page, and measures them.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";

/** A part of the picture: left, top, right and bottom, from 0 to 1. @typedef {[number, number, number, number]} Patch */

/** Run before the page's scripts, this holds back frames past `lastFrame`. One with terrain takes seconds in software. */
export function rationFrames() {
  const request = requestAnimationFrame;
  globalThis.lastFrame = 1;
  globalThis.requestAnimationFrame = (draw) =>
    request(async (time) => {
      while (limpidPage.wholeFrames() >= lastFrame) await new Promise((done) => setTimeout(done, 20));
      draw(time);
    });
}

/** Draws this many more frames that have all their water. @param {import("./browser.mjs").Page} page */
export async function drawFrames(page, count) {
  await page.until(() => globalThis.limpidPage?.wholeFrames() > 0);
  await page.run((count) => (globalThis.lastFrame = limpidPage.wholeFrames() + count), count);
  await page.until(() => limpidPage.wholeFrames() >= lastFrame);
  await page.run(() => (globalThis.lastFrame = 1));
}

/** The water alone, without the controls, as a PNG in base64. @param {import("./browser.mjs").Page} page */
export async function picture(page, frames = 1) {
  await drawFrames(page, frames);
  const setOpacity = (it) => document.querySelectorAll(".panel").forEach((panel) => (panel.style.opacity = it));
  await page.run(setOpacity, 0);
  const { data } = await page.call("Page.captureScreenshot");
  await page.run(setOpacity, 1);
  return data;
}

/** Saves a picture, if SHOTS names a folder. */
export async function keep(picture, name) {
  if (process.env.SHOTS) await writeFile(join(process.env.SHOTS, `${name}.png`), picture, "base64");
}

/**
 * Runs in the page. Over a patch of the first picture: its mean colour and the mean step between neighbours, of 255.
 * Against the second: the share of pixels that differ at all, and the mean difference.
 * @param {Patch} patch
 */
export async function measure([left, top, right, bottom], ...pictures) {
  const read = async (picture) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    return context.getImageData(left * width, top * height, (right - left) * width, (bottom - top) * height).data;
  };
  const [first, second = first] = await Promise.all(pictures.map(read));
  const mean = (of) => first.reduce((sum, _, i) => (i % 4 === 0 ? sum + of(i) : sum), 0) / (first.length / 4);
  const difference = (i) => Math.max(...[i, i + 1, i + 2].map((at) => Math.abs(first[at] - second[at])));
  const [red, green, blue] = [0, 1, 2].map((channel) => mean((i) => first[i + channel]));
  const grain = mean((i) => Math.abs(first[i + 1] - first.at(i - 3)));
  return { red, green, blue, grain, moving: mean((i) => difference(i) > 0), difference: mean(difference) };
}
