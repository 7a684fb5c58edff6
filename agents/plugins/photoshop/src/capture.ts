// Reports the artist's edits to a recording. It listens to Photoshop only while the agent hands it a live session.

import { action, app } from "photoshop";
import { host } from "uxp";
import { build, Channel, type Session } from "./channel";
import { type Command, commands, type Descriptor } from "./commands";
import { type Step, unsupported } from "./edit";
import type { Link } from "./link";
import { Watched } from "./watched";

/** These write a file and do not say which. */
const exporting = ["export", "exportDocumentAsFileTypePressed", "exportSelectionAsFileTypePressed"];
const events = [...commands, ...exporting, "historyStateChanged", "open", "save"];

/** A step in the history and its command come apart, and a held key repeats, within this many milliseconds. */
const quiet = 150;
const tickEvery = 500;
const beatEvery = 2000;

const isLive = (session?: Session): session is Session => !!session && session.expires * 1000 > Date.now();

/** Follows the sessions that one link hands over. */
export class Capture {
  private recording?: Recording;

  constructor(
    private readonly link: Link,
    private readonly operating: () => boolean,
    private readonly show: (recording: boolean) => void,
  ) {}

  follow(session?: Session): void {
    if (this.recording?.session.key !== session?.key || !isLive(session)) this.recording?.end();
    if (this.recording?.ended) this.recording = undefined;
    if (!isLive(session)) return;
    if (!session.closing) this.recording ??= new Recording(session, this.link, this.operating, this.show);
    this.recording?.renew(session);
  }
}

class Recording {
  ended = false;
  private readonly channel: Channel;
  /** Fabric's working copies are never among them, so nothing that an operation does is heard. */
  private readonly documents = new Map<number, Watched>();
  private queue: Promise<void> = Promise.resolve();
  private settling = 0;
  private ticking = 0;

  constructor(
    public session: Session,
    private readonly link: Link,
    private readonly operating: () => boolean,
    private readonly show: (recording: boolean) => void,
  ) {
    this.channel = new Channel(link, session);
    show(true);
    this.channel.say("hello", { build: build(), version: String(host.version) });
    this.enqueue(() => action.addNotificationListener(events, this.listener));
    this.tick();
  }

  renew(session: Session): void {
    const closes = session.closing && !this.session.closing;
    this.session = session;
    if (!closes) return;
    this.settle();
    this.enqueue(async () => {
      this.channel.say("bye");
      this.end();
    });
  }

  /** Drops whatever has not been said. */
  end(): void {
    if (this.ended) return;
    this.ended = true;
    clearTimeout(this.settling);
    clearTimeout(this.ticking);
    this.documents.clear();
    void this.queue.then(() => action.removeNotificationListener(events, this.listener)).catch(() => {});
    this.show(false);
  }

  private tick(): void {
    if (!isLive(this.session)) {
      this.end();
      return;
    }
    this.ticking = setTimeout(() => this.tick(), tickEvery);
    if (Date.now() - this.channel.said >= beatEvery) this.channel.say("beat");
    this.enqueue(async () => this.discover());
  }

  private discover(): void {
    if (this.operating()) return;
    for (const document of Array.from(app.documents)) {
      if (!this.documents.has(document.id)) this.documents.set(document.id, new Watched(document));
    }
  }

  private readonly listener = (event: string, descriptor: object): void => {
    if (this.ended || this.session.closing) return;
    try {
      this.hear(event, descriptor as Descriptor);
    } catch (error) {
      this.enqueue(() => Promise.reject(error));
    }
  };

  private hear(event: string, descriptor: Descriptor): void {
    const id = descriptor.documentID ?? (app.documents.length ? app.activeDocument.id : 0);
    const watched = this.documents.get(id);
    if (!watched || event === "open") {
      this.enqueue(async () => this.discover());
    } else if (event === "save" && descriptor.saveStage?._value === "saveBegin") {
      watched.beginSave(descriptor);
    } else if (event === "save" && descriptor.saveStage?._value === "saveSucceeded") {
      const dest = descriptor.in?._path ?? "";
      this.settle();
      this.enqueue(async () => this.report(id, [await watched.endSave(dest, (path) => this.link.measure(path))]));
    } else if (exporting.includes(event)) {
      this.settle();
      this.enqueue(async () => this.report(id, [unsupported("it was exported, and Photoshop does not say how; use Save a Copy", "export")]));
    } else if (event !== "save") {
      if (event === "historyStateChanged") watched.stride();
      else watched.hear(event as Command["event"], descriptor);
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.settle(), quiet);
    }
  }

  private settle(): void {
    clearTimeout(this.settling);
    for (const [id, watched] of this.documents) this.enqueue(async () => this.report(id, await watched.settle()));
  }

  private report(id: number, steps: Step[]): void {
    const watched = this.documents.get(id);
    if (!watched) return;
    const { source, unsaved } = watched;
    for (const step of steps) {
      const deduced = [...(step.deduced ?? []), ...(source && unsaved ? ["source"] : [])];
      this.channel.say("change", { ...step, deduced, document: String(id), reads: source ? { source } : undefined });
    }
  }

  /** Photoshop's words for a failure may quote the document, so they are not passed on. */
  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(() => (this.ended ? undefined : work()))
      .catch(() => {
        if (!this.ended) this.channel.say("change", unsupported("capture failed to listen to Photoshop, or to read an edit"));
      });
  }
}
