// One finished edit: what Photoshop said was done, the document before and after, and the steps that are made out of those.

import type { Command } from "./commands";
import type { Verb } from "./request";
import { differences, rowIn, type Snapshot } from "./snapshot";
import type { Row } from "./state";

/** A part of an observe.Message. */
export interface Step {
  subject: { type: string; id: string; name?: string };
  verb: string;
  arguments?: object;
  deduced?: string[];
  writes?: { dest: string };
  before?: object;
  after?: object;
  check?: "passed" | "mismatch";
  unsupported?: string;
}

export const wholeDocument = { type: "document", id: "document" };

/** A cause quotes nothing from the document. */
export const unsupported = (cause: string, verb = "edit"): Step => ({ subject: wholeDocument, verb, unsupported: cause });

export class Edit {
  readonly steps: Step[] = [];
  /** The differences that no step has accounted for. */
  readonly left: Set<string>;

  /** Photoshop names a text layer after its words, and a copy of it after that. So typed has each name that a text layer has had. */
  constructor(
    readonly commands: Command[],
    readonly before: Snapshot,
    readonly after: Snapshot,
    private readonly typed: Set<string>,
  ) {
    this.left = differences(before, after);
    for (const row of [...before.layers, ...after.layers]) if (row.kind === "type") typed.add(row.name);
  }

  /** Accounts for a difference, and returns whether there was one. */
  take(difference: string): boolean {
    return this.left.delete(difference);
  }

  takeAll(pattern: RegExp): void {
    for (const difference of this.left) if (pattern.test(difference)) this.left.delete(difference);
  }

  /** Returns nothing for a name that may be a text's words, or that no argument can hold. */
  nameOf({ name }: Row): string | undefined {
    const worded = [...this.typed].some((words) => name === words || name.startsWith(`${words} `));
    return worded || !/^\P{Cc}{1,255}$/u.test(name) ? undefined : name;
  }

  /** Names a layer by its name if that is its alone, and otherwise by its place. */
  address(row: Row, within = this.before): string {
    const name = this.nameOf(row);
    const alone = name && !/^[@#]|\//.test(name) && within.layers.filter((other) => other.name.normalize() === name.normalize()).length === 1;
    return alone ? name : `@${within.layers.findIndex(({ id }) => id === row.id) + 1}`;
  }

  onDocument(verb: Verb, given: object, holds: boolean): void {
    const state = ({ width, height, resolution, guides, history }: Snapshot) => ({ width, height, resolution, guides: guides.length, history });
    this.add(wholeDocument, verb, given, state(this.before), state(this.after), holds);
  }

  onLayer(row: Row, verb: Verb, given: object, holds = true): void {
    const state = (snapshot: Snapshot) => {
      const found = rowIn(snapshot, row.id);
      if (!found) return { exists: false };
      const { kind, visible, opacity, blend, bounds, groups } = found;
      return { name: this.nameOf(found), kind, visible, opacity, blend, bounds, place: snapshot.layers.indexOf(found) + 1, depth: groups.length, history: snapshot.history };
    };
    this.add({ type: "layer", id: String(row.id), name: this.nameOf(row) }, verb, given, state(this.before), state(this.after), holds);
  }

  private add(subject: Step["subject"], verb: Verb, given: object, before: object, after: object, holds: boolean): void {
    this.steps.push({ subject, verb, arguments: given, before, after, check: holds ? "passed" : "mismatch" });
  }
}
