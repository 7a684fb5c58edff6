// One of the artist's documents, while it is being recorded.

import type { Document } from "photoshop/dom/Document";
import { type Command, commandOf, type Descriptor } from "./commands";
import { Edit, type Step, unsupported, wholeDocument } from "./edit";
import { crop, resizeCanvas, resizeImage, transform, turn } from "./geometry";
import { adjust, duplicate, group, guides, remove } from "./layers";
import { mostLayers, type Snapshot, snapshotOf } from "./snapshot";

const readers: Record<Command["event"], (edit: Edit, command: Command) => void> = {
  set: adjust, show: adjust, hide: adjust, move: adjust,
  make: group, delete: remove, ungroupLayersEvent: remove, duplicate, copyToLayer: duplicate, clearAllGuides: guides,
  imageSize: resizeImage, canvasSize: resizeCanvas, crop, transform, flip: turn, rotateEventEnum: turn,
};

const formats: Record<string, string> = { bmp: "bmp", gif: "gif", jpg: "jpeg", jpeg: "jpeg", png: "png", webp: "webp", psd: "psd", psb: "psb" };

/** It keeps one edit to many layers from filling a recording. */
const mostSteps = 200;

const isFullPath = (path: string) => /^(\/|\\\\|[A-Za-z]:[\\/])/.test(path);

export class Watched {
  /** The file as it was when recording first saw it, if it has one. It stays so after a Save As. */
  readonly source?: string;
  /** Set if it then had changes that the file lacks. */
  readonly unsaved: boolean;

  private snapshot: Promise<Snapshot | undefined>;
  private readonly typed = new Set<string>();
  private commands: Command[] = [];
  private strides = 0;
  private saving?: { history: number; quality?: number; rough?: boolean };

  constructor(private readonly document: Document) {
    this.source = !document.cloudDocument && isFullPath(document.path) ? document.path : undefined;
    this.unsaved = !document.saved;
    this.snapshot = this.read();
  }

  /** Notes a step in the history. */
  stride(): void {
    this.strides++;
  }

  /** A colour or a tool's option is set too, and is no part of the document. */
  hear(event: Command["event"], descriptor: Descriptor): void {
    const command = commandOf(event, descriptor, this.document.resolution);
    if (event !== "set" || command.target === "layer") this.commands.push(command);
  }

  /** Returns the steps of what it has heard. */
  async settle(): Promise<Step[]> {
    const { commands, strides, snapshot } = this;
    if (!commands.length && !strides) return [];
    [this.commands, this.strides, this.snapshot] = [[], 0, this.read()];
    const [before, after] = await Promise.all([snapshot, this.snapshot]);
    if (!before || !after) return [unsupported(`the document was closed, cannot be read, or has over ${mostLayers} layers`)];

    const edit = new Edit(commands, before, after, this.typed);
    const [first] = commands;
    if (first && (commands.length === 1 || commands.every(({ event }) => readers[event] === adjust))) readers[first.event](edit, first);
    if (edit.steps.length > mostSteps) return [unsupported(`one edit made over ${mostSteps} changes`)];
    const unexplained = edit.left.size || strides > commands.length || (strides && (!edit.steps.length || commands.some(({ more }) => more)));
    return unexplained ? [...edit.steps, unsupported("the document changed in a way that has no verb here, such as painting, a filter, text, a selection or an undo")] : edit.steps;
  }

  /** Photoshop tells of a save's format when it begins, and of its file when it has succeeded. */
  beginSave({ as }: Descriptor): void {
    const twelfths = as?.extendedQuality;
    const quality = twelfths === undefined ? (as?.compression?._value === "compressionLossy" ? as.quality : undefined) : twelfths / 0.12;
    this.saving = { history: this.document.activeHistoryState.id, quality: quality === undefined ? undefined : Math.max(1, Math.round(quality)), rough: twelfths !== undefined };
  }

  /** The agent measures the file, which the plug-in cannot reach. */
  async endSave(dest: string, measure: (path: string) => Promise<number>): Promise<Step> {
    const saving = this.saving;
    this.saving = undefined;
    const format = formats[dest.slice(dest.lastIndexOf(".") + 1).toLowerCase()];
    if (!format || !isFullPath(dest)) return unsupported("it was saved in another format, or not on this workstation", "export");
    if (dest === this.source) return unsupported("it was saved over its source, which no verb does; use Save As or Save a Copy", `export.${format}`);
    if (saving?.history !== this.document.activeHistoryState.id) return unsupported("it changed while it was being saved", `export.${format}`);
    const bytes = await measure(dest);
    return {
      subject: wholeDocument,
      verb: `export.${format}`,
      arguments: { quality: saving.quality },
      deduced: saving.rough ? ["quality"] : [],
      writes: { dest },
      before: { written: false },
      after: { written: bytes > 0, bytes },
      check: bytes > 0 ? "passed" : "mismatch",
    };
  }

  private read(): Promise<Snapshot | undefined> {
    return snapshotOf(this.document).catch(() => undefined);
  }
}
