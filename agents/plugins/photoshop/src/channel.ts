// Signs and numbers a recording's messages, as the Go package api/observe specifies, and has the agent append them.

import { hex, hmac, random, utf8 } from "./digest";
import type { Link } from "./link";

/** As observe.Session in Go. */
export interface Session {
  recording: string;
  key: string;
  expires: number;
  closing: boolean;
}

export class Channel {
  /** When it last said anything. */
  said = 0;
  private readonly name = random();
  private sequence = 0;
  private sent: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly link: Link,
    private readonly session: Session,
  ) {}

  /** A message that does not arrive is not sent again. The recorder sees the gap. */
  say(kind: "hello" | "beat" | "change" | "bye", rest: object = {}): void {
    const message = JSON.stringify({ recording: this.session.recording, channel: this.name, sequence: ++this.sequence, kind, ...rest });
    const envelope = `${hex(hmac(utf8(this.session.key), message))} ${message}`;
    this.said = Date.now();
    this.sent = this.sent.then(() => this.link.relay(envelope)).catch(() => {});
  }
}

/** The digest of the package's files. If an installer has left it out, the recording's steps are not verified. */
export function build(): string | undefined {
  try {
    return (require("./.build.json") as { build: string }).build;
  } catch {
    return undefined;
  }
}
