// Takes commands from the agent for as long as Photoshop runs.

import { Capture } from "./capture";
import { perform } from "./handlers";
import { type Command, connect, type Link } from "./link";
import { Operation, pause } from "./operation";
import { Refusal, words } from "./refusal";
import { parse } from "./request";

export async function serve(show: (state: string) => void, showRecording: (recording: boolean) => void): Promise<never> {
  for (;;) {
    try {
      await new Service(await connect(), show).run(showRecording);
    } catch (error) {
      show(`Not connected: ${words(error)}.`);
    }
    await pause(1000);
  }
}

/** The work of one link. It does one command at a time, and polls meanwhile to learn if the link is lost. */
class Service {
  private operation?: Operation;
  private queue = Promise.resolve();
  private lost?: Error;

  constructor(
    private readonly link: Link,
    private readonly show: (state: string) => void,
  ) {}

  /** Fails when the link is lost, but not before every working copy is closed. */
  async run(showRecording: (recording: boolean) => void): Promise<never> {
    const capture = new Capture(this.link, () => !!this.operation, showRecording);
    this.show("Connected, and idle.");
    try {
      while (!this.lost) {
        const { command, session } = await this.link.next();
        capture.follow(session);
        if (command) this.queue = this.queue.then(() => this.obey(command));
      }
      throw this.lost;
    } catch (error) {
      this.lost = new Error(words(error));
      capture.follow();
      await this.queue;
      await this.end();
      throw error;
    }
  }

  private async obey(command: Command): Promise<void> {
    if (this.lost) return;
    const answer = await this.step(command).catch(async (error: unknown) => {
      const cause = this.operation?.cancelled ? new Refusal("cancelled", "cancelled") : error;
      const message = this.operation?.conceal(words(cause)) ?? words(cause);
      await this.end();
      return { failure: { kind: cause instanceof Refusal ? cause.kind : "fault", message } };
    });
    await this.link.answer(command, answer).catch((error: unknown) => {
      this.lost = new Error(words(error));
    });
  }

  private async step(command: Command): Promise<object> {
    if (command.step === "begin" || command.step === "end") {
      await this.end();
      if (command.step === "begin") {
        this.operation = new Operation();
        await this.operation.begin();
      }
      return {};
    }
    const { operation } = this;
    if (command.step !== "do" || !operation || operation.cancelled) throw new Error("no operation is under way");
    const request = parse(command.request);
    this.show(`Working: ${request.verb}.`);
    const file = command.file && (await operation.file(command.file.extension));
    if (file) await this.link.download(command, file);
    const { files, ...reply } = await perform(operation, request, file);
    for (const [index, made] of files.entries()) await this.link.upload(command, index, made);
    return { reply, files: files.length };
  }

  private async end(): Promise<void> {
    await this.operation?.end();
    this.operation = undefined;
    this.show("Connected, and idle.");
  }
}
