// Makes out changes to layers and guides, from how the document differs.

import type { Edit } from "./edit";
import { blockOf, isDrawn, parentOf, rowIn, type Snapshot, same } from "./snapshot";
import type { Row } from "./state";

/** Several of these may come as one edit: a slider's steps, or a run of nudges. */
export function adjust(edit: Edit): void {
  const { before, after, commands } = edit;
  const asked = commands.map(({ opacity }) => opacity).filter((opacity) => opacity !== undefined).pop();
  const renames: (() => void)[] = [];
  for (const row of before.layers) {
    const now = rowIn(after, row.id);
    if (!now || !["visible", "opacity", "blend", "name"].some((part) => edit.left.has(`${row.id} ${part}`))) continue;
    const [layer, name, opacity] = [edit.address(row), edit.nameOf(now), Math.round(asked ?? now.opacity)];
    if (edit.take(`${row.id} visible`)) edit.onLayer(row, "layer.show", { layer, visible: now.visible });
    if (edit.take(`${row.id} opacity`)) edit.onLayer(row, "layer.opacity", { layer, opacity }, opacity === now.opacity);
    if (edit.take(`${row.id} blend`)) edit.onLayer(row, "layer.blend", { layer, blend: now.blend });
    if (name && edit.left.has(`${row.id} name`)) renames.push(() => edit.take(`${row.id} name`) && edit.onLayer(row, "layer.rename", { layer, name }));
  }
  if (commands.some(({ event }) => event === "move")) {
    shift(edit);
    if (!renames.length) reorder(edit);
  }
  // It is last, and alone, so that every step's name for its layer is still right.
  if (renames.length === 1) renames[0]?.();
}

function shift(edit: Edit): void {
  const { before, after } = edit;
  for (const row of before.layers.filter(({ id, groups }) => after.selected.includes(id) && !groups.some((group) => after.selected.includes(group)))) {
    const block = blockOf(before, row.id);
    const shifts = block.filter(isDrawn).map(({ id, bounds: was }) => {
      const now = rowIn(after, id)?.bounds ?? was;
      return [now.left - was.left, now.top - was.top, now.width - was.width, now.height - was.height];
    });
    const [right, down] = shifts[0] ?? [];
    if (!right && !down) continue;
    edit.onLayer(row, "layer.move", { layer: edit.address(row), right, down }, shifts.every((each) => same(each, [right, down, 0, 0])));
    for (const { id } of block) edit.take(`${id} bounds`);
  }
}

/** The tree of a snapshot, as if some layers were not in it. */
const without = ({ layers }: Snapshot, gone: (row: Row) => boolean, lifted?: number) =>
  layers.filter((row) => !gone(row)).map(({ id, groups }) => [id, groups.filter((group) => group !== lifted)]);

const within = (id: number) => (row: Row) => row.id === id || row.groups.includes(id);

function reorder(edit: Edit): void {
  const { before, after } = edit;
  const moved = after.layers.find(({ id }) => after.selected.includes(id) && same(without(before, within(id)), without(after, within(id))));
  if (!moved || !edit.left.has("order")) return;
  const siblings = after.layers.filter((row) => parentOf(row) === parentOf(moved));
  const [over, under] = [siblings[siblings.indexOf(moved) - 1], siblings[siblings.indexOf(moved) + 1]];
  const other = under ?? over ?? rowIn(after, parentOf(moved) ?? 0);
  if (other && edit.take("order")) edit.onLayer(moved, "layer.order", { layer: edit.address(moved), where: under ? "above" : over ? "below" : "inside", other: edit.address(other) });
}

/** From the bottom, so that the places of those above stay right. */
export function remove(edit: Edit): void {
  const { before, after } = edit;
  const gone = before.layers.filter((row) => !rowIn(after, row.id));
  for (const row of gone.filter(({ groups }) => !gone.some(({ id }) => groups.includes(id))).reverse()) {
    const block = blockOf(before, row.id);
    if (block.every((inner) => gone.includes(inner))) {
      edit.onLayer(row, "layer.delete", { layer: edit.address(row) });
      for (const { id } of block) edit.take(`${id} gone`);
    } else if (gone.length === 1) {
      edit.onLayer(row, "layer.ungroup", { layer: edit.address(row) }, same(without(before, ({ id }) => id === row.id, row.id), without(after, () => false)));
      edit.takeAll(/^order$| gone$/);
    }
  }
  guides(edit);
}

export function group(edit: Edit): void {
  const { before, after } = edit;
  const [made, ...others] = after.layers.filter((row) => !rowIn(before, row.id));
  const members = after.layers.filter((row) => made && parentOf(row) === made.id);
  const name = made && edit.nameOf(made);
  if (made?.kind === "group" && name && !others.length && members.length && members.length <= 200) {
    const inside = (row: Row) => members.some(({ id }) => within(id)(row));
    edit.onLayer(made, "layer.group", { layers: members.map((row) => edit.address(row)), name }, same(without(before, inside), without(after, within(made.id))));
    edit.takeAll(/^order$| made$/);
  }
  guides(edit);
}

export function duplicate(edit: Edit): void {
  const { before, after } = edit;
  const made = after.layers.find((row) => !rowIn(before, row.id));
  const block = made ? blockOf(after, made.id) : [];
  const source = made && after.layers[after.layers.indexOf(made) + block.length];
  const name = made && edit.nameOf(made);
  if (!made || !source || !name || after.partly || !rowIn(before, source.id) || parentOf(source) !== parentOf(made)) return;
  const looks = (rows: Row[]) => rows.map(({ kind, opacity, blend, bounds, mask }) => [kind, opacity, blend, bounds, mask]);
  edit.onLayer(made, "layer.duplicate", { layer: edit.address(source), name }, same(looks(block), looks(blockOf(after, source.id))));
  for (const { id } of block) edit.take(`${id} made`);
}

export function guides(edit: Edit): void {
  const { before, after } = edit;
  const added = after.guides.filter((guide) => !before.guides.some((old) => same(old, guide)));
  const whole = added.every(({ position }) => Number.isInteger(position) && position >= 0);
  if (!after.guides.length && edit.take("guides")) edit.onDocument("guide.clear", {}, true);
  else if (whole && after.guides.length === before.guides.length + added.length && edit.take("guides")) for (const guide of added) edit.onDocument("guide.add", guide, true);
}
