// Makes out changes to the canvas, and transforms of a layer. Each is read back against the bounds that it should give.

import type { Command } from "./commands";
import { type Edit, unsupported } from "./edit";
import { blockOf, extentOf, isDrawn, rowIn } from "./snapshot";

/** Resampled bounds may be out by this many pixels. */
const slack = 2;
const near = (a: number, b: number, by = slack) => Math.abs(a - b) <= by;
const isAsked = (asked: number | undefined, got: number) => asked === undefined || near(asked, got, 0.5);
const reframed = /^size$|^guides$| bounds$/;

export function resizeImage(edit: Edit, { size, resolution }: Command): void {
  const { after } = edit;
  const [width, height] = [size.width ?? after.width, size.height ?? after.height];
  if (edit.left.has("size") || width !== after.width || height !== after.height) {
    edit.onDocument("document.resize", { width, height }, width === after.width && height === after.height);
    edit.takeAll(reframed);
  }
  if (edit.take("resolution")) edit.onDocument("document.resolution", { resolution: after.resolution }, isAsked(resolution, after.resolution));
}

export function resizeCanvas(edit: Edit, { size, anchor: [across, down] }: Command): void {
  const { before, after } = edit;
  const sides = [down === "top" ? "top" : down?.startsWith("bottom") && "bottom", (across === "left" || across === "right") && across];
  const share = (side: unknown) => (side === "left" || side === "top" ? 0 : side ? 1 : 0.5);
  const [width, height] = [size.width ?? after.width, size.height ?? after.height];
  const [right, lower] = [(width - before.width) * share(sides[1]), (height - before.height) * share(sides[0])];
  const shifted = before.layers.every((row) => {
    const now = rowIn(after, row.id)?.bounds;
    return !isDrawn(row) || row.id === before.background || (now && near(now.left, row.bounds.left + right, 1) && near(now.top, row.bounds.top + lower, 1));
  });
  edit.onDocument("canvas.resize", { width, height, anchor: sides.filter(Boolean).join("_") || "centre" }, shifted && width === after.width && height === after.height);
  edit.takeAll(reframed);
  if (before.background && (width > before.width || height > before.height)) {
    edit.steps.push(unsupported("Photoshop extended the Background with a colour, where canvas.resize leaves the new canvas clear"));
  }
}

export function crop(edit: Edit, { edges: [left, top, far, low], degrees }: Command): void {
  const { before, after } = edit;
  if (left === undefined || top === undefined || far === undefined || low === undefined || degrees) return;
  const margins = { left, top, right: before.width - far, bottom: before.height - low };
  if (Object.values(margins).some((margin) => margin < 0) || !edit.left.has("size")) return;
  edit.onDocument("canvas.crop", margins, after.width === far - left && after.height === low - top);
  edit.takeAll(reframed);
}

const directionOf = (axis?: string) => (axis === "horizontal" || axis === "vertical" ? axis : undefined);

/** Flips or turns the canvas or a layer. */
export function turn(edit: Edit, command: Command): void {
  const { before, after } = edit;
  const [direction, degrees] = [directionOf(command.axis), (command.degrees + 360) % 360];
  if (command.target === "layer") {
    transform(edit, { ...command, percents: [direction === "horizontal" ? -100 : 100, direction === "vertical" ? -100 : 100] });
  } else if (command.target === "document" && (direction || (degrees && degrees % 90 === 0))) {
    const [width, height] = degrees % 180 ? [before.height, before.width] : [before.width, before.height];
    const holds = after.width === width && after.height === height && after.history !== before.history;
    edit.onDocument(direction ? "canvas.flip" : "canvas.rotate", direction ? { direction } : { degrees }, holds);
    edit.takeAll(reframed);
  }
}

/** Photoshop scales, then turns, and then moves. The vocabulary does each about the layer's centre. */
export function transform(edit: Edit, { target, percents: [across, down], degrees, offset, centred, more }: Command): void {
  const { before, after } = edit;
  const row = after.selected.length === 1 ? rowIn(before, after.selected[0] ?? 0) : undefined;
  const [was, now] = [row && extentOf(before, row.id), row && extentOf(after, row.id)];
  const [percent, square] = [Math.abs(across), degrees % 90 === 0];
  if ((target ?? "layer") !== "layer" || !row || !was || !now || more || after.partly) return;
  if (!near(percent, Math.abs(down), 0.01) || percent < 0.1 || percent > 10000 || !(square || centred)) return;

  // Any other turn gives bounds that depend on what is in the corners, within those of the turned box.
  const [cos, sin] = [Math.abs(Math.cos((degrees * Math.PI) / 180)), Math.abs(Math.sin((degrees * Math.PI) / 180))];
  const fits = (got: number, most: number) => (square ? near(got, most) : got <= most + slack);
  const holds = fits(now.width, ((was.width * cos + was.height * sin) * percent) / 100) && fits(now.height, ((was.width * sin + was.height * cos) * percent) / 100) && after.history !== before.history;
  const shift = (from: number, to: number) => (near(from, to, 0.5) ? 0 : Math.round(to - from));
  const [right, lower] = square ? [shift(was.left + was.width / 2, now.left + now.width / 2), shift(was.top + was.height / 2, now.top + now.height / 2)] : offset;

  const layer = edit.address(row);
  if (across < 0) edit.onLayer(row, "layer.flip", { layer, direction: "horizontal" }, holds);
  if (down < 0) edit.onLayer(row, "layer.flip", { layer, direction: "vertical" }, holds);
  if (percent !== 100) edit.onLayer(row, "layer.scale", { layer, percent }, holds);
  if (degrees) edit.onLayer(row, "layer.rotate", { layer, degrees }, holds);
  if (right || lower) edit.onLayer(row, "layer.move", { layer, right, down: lower }, holds);
  for (const { id } of blockOf(before, row.id)) edit.take(`${id} bounds`);
}
