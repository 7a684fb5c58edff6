// What capture knows of an artist's document at one moment. It reads no pixels, and no text layer's contents.

import type { Document } from "photoshop/dom/Document";
import type { Bounds } from "./request";
import { type Row, rowsOf } from "./state";

/** A snapshot is kept of each open document, and compared after each edit. */
export const mostLayers = 2000;

export type Snapshot = Awaited<ReturnType<typeof snapshotOf>>;

export async function snapshotOf(document: Document) {
  const layers = await rowsOf(document);
  if (layers.length > mostLayers) throw new Error("too many layers");
  return {
    layers,
    width: Math.round(document.width),
    height: Math.round(document.height),
    resolution: document.resolution,
    mode: `${document.mode} ${document.bitsPerChannel}`,
    guides: Array.from(document.guides, (guide) => ({ direction: String(guide.direction), position: guide.coordinate })),
    history: document.activeHistoryState.id,
    selected: Array.from(document.activeLayers, (layer) => layer.id),
    background: document.backgroundLayer?.id,
    /** With a selection, a command acts on only a part of a layer. */
    partly: !!document.selection.bounds,
  };
}

export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
export const rowIn = (snapshot: Snapshot, id: number) => snapshot.layers.find((row) => row.id === id);
export const parentOf = (row: Row) => row.groups[row.groups.length - 1];

/** A layer, and all that it holds. */
export const blockOf = (snapshot: Snapshot, id: number) => snapshot.layers.filter((row) => row.id === id || row.groups.includes(id));

/** Whether a layer has pixels whose bounds are its own. */
export const isDrawn = (row: Row) => !["group", "artboard", "adjustment", "fill"].includes(row.kind) && row.bounds.width > 0;

export function extentOf(snapshot: Snapshot, id: number): Bounds | undefined {
  const all = blockOf(snapshot, id).filter(isDrawn).map((row) => row.bounds);
  if (!all.length) return undefined;
  const [left, top] = [Math.min(...all.map((b) => b.left)), Math.min(...all.map((b) => b.top))];
  return { left, top, width: Math.max(...all.map((b) => b.left + b.width)) - left, height: Math.max(...all.map((b) => b.top + b.height)) - top };
}

/** Names each way in which two snapshots differ, as in size, order, "12 opacity" or "12 gone". */
export function differences(before: Snapshot, after: Snapshot): Set<string> {
  const found = new Set<string>();
  const note = (name: string, a: unknown, b: unknown) => same(a, b) || found.add(name);
  note("size", [before.width, before.height], [after.width, after.height]);
  for (const part of ["resolution", "mode", "guides"] as const) note(part, before[part], after[part]);
  const [was, now] = [before, after].map(({ layers }) => new Map(layers.map((row) => [row.id, row]))) as [Map<number, Row>, Map<number, Row>];
  const order = ({ layers }: Snapshot) => layers.filter(({ id }) => was.has(id) && now.has(id)).map((row) => [row.id, parentOf(row)]);
  note("order", order(before), order(after));
  for (const id of new Set([...was.keys(), ...now.keys()])) {
    const [a, b] = [was.get(id), now.get(id)];
    if (!a || !b) found.add(`${id} ${a ? "gone" : "made"}`);
    else for (const part of ["name", "kind", "visible", "opacity", "blend", "mask", "bounds"] as const) if (part !== "bounds" || a.kind !== "group") note(`${id} ${part}`, a[part], b[part]);
  }
  return found;
}
