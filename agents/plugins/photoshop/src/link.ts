// The link to the agent. The comment of the Go package agents/provider/photoshop specifies it.

import { host, storage } from "uxp";
import type { Session } from "./channel";
import { ascii, hex, hmac, random, sha256, xor } from "./digest";
import { words } from "./refusal";
import { digest } from "./vocabulary";

const manifest = require("./manifest.json") as { version: string; requiredPermissions: { network: { domains: [string] } } };
const [address] = manifest.requiredPermissions.network.domains;

const piece = 8 << 20;
/** The agent answers a poll within 20 seconds. The rest allows for calls that block this script. */
const patience = 120_000;

/** The typings have fetch return any, and want headers in a class. */
const request = fetch as unknown as (
  url: string,
  init: { method: "POST"; headers: Record<string, string>; body: string | ArrayBuffer; credentials: "omit" },
) => Promise<{ ok: boolean; text(): Promise<string>; json(): Promise<unknown>; arrayBuffer(): Promise<ArrayBuffer> }>;

export interface Command {
  id: number;
  step: "begin" | "do" | "end";
  request?: unknown;
  file?: { extension: string; size: number };
}

/** A poll gives the recorder's session whenever there is a live one, and may give a command. */
interface News {
  command?: Command;
  session?: Session;
}

export class Link {
  private session = "";
  private readonly key: number[];
  private readonly whole: number[];

  constructor(
    private readonly holds: "token" | "secret",
    credential: number[],
  ) {
    this.whole = sha256(credential);
    this.key = sha256(this.whole);
  }

  /** Has the agent prove itself, and only then proves the plug-in. It returns a secret for a token. */
  async open(): Promise<string> {
    const { challenge } = await this.ask<{ challenge: string }>("hello");
    const proof = hex(xor(this.whole, hmac(this.key, `plug-in ${challenge}`)));
    const reply = await this.post("link", { holds: this.holds, proof, vocabulary: digest, photoshop: String(host.version), plugin: manifest.version });
    this.session = ((await reply.json()) as { granted: string }).granted;
    return this.session;
  }

  /** Waits for a command or a change of the session, or until the agent has had neither for a while. */
  async next(): Promise<News> {
    let timer = 0;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("the agent has stopped answering")), patience);
    });
    try {
      return await Promise.race([this.ask<News>("next"), silence]);
    } finally {
      clearTimeout(timer);
    }
  }

  async download(command: Command, file: storage.File): Promise<void> {
    for (let offset = 0; offset < (command.file?.size ?? 0); offset += piece) {
      const data = await (await this.post(`get/${command.id}`, { offset })).arrayBuffer();
      await file.write(data, { format: storage.formats.binary, append: offset > 0 });
    }
  }

  async upload(command: Command, index: number, file: storage.File): Promise<void> {
    const data: ArrayBuffer = await file.read({ format: storage.formats.binary });
    for (let offset = 0; offset < data.byteLength; offset += piece) {
      await this.post(`put/${command.id}/${index}`, data.slice(offset, offset + piece));
    }
  }

  async answer(command: Command, answer: object): Promise<void> {
    await this.post(`answer/${command.id}`, answer);
  }

  async relay(envelope: string): Promise<void> {
    await this.post("relay", { envelope });
  }

  /** Returns the size of a picture that has just been saved, or 0. */
  async measure(path: string): Promise<number> {
    return ((await (await this.post("measure", { path })).json()) as { bytes: number }).bytes;
  }

  /** Believes a reply only from one who knows the key. */
  private async ask<T>(path: string): Promise<T> {
    const nonce = random();
    const reply = (await (await this.post(path, { holds: this.holds, nonce })).json().catch(() => null)) as (T & { proof?: unknown }) | null;
    if (reply?.proof !== hex(hmac(this.key, `agent ${nonce}`))) {
      throw new Error(`what listens at ${address} does not know this ${this.holds}, so it is a wrong or old one, or that is not your agent; pair with a new token`);
    }
    return reply;
  }

  private async post(path: string, body: object) {
    const [type, data] = "byteLength" in body ? ["application/octet-stream", body as ArrayBuffer] : ["application/json", JSON.stringify(body)];
    const headers = { "Content-Type": type, "Fabric-Link": this.session || "none" };
    const reply = await request(`${address}/${path}`, { method: "POST", headers, body: data, credentials: "omit" }).catch((error: unknown) => {
      throw new Error(`no agent answers at ${address} (${words(error)}); start \`fabric-agent run\``);
    });
    if (!reply.ok) throw new Error((await reply.text()).trim().slice(0, 400));
    return reply;
  }
}

/** The store is asked only once, since the system may ask the artist each time. */
let secret: Promise<number[]> | undefined;

/** Exchanges a one-time token for the secret with which the plug-in connects from then on. */
export async function pair(token: string): Promise<void> {
  if (!token.trim()) throw new Error("paste the token that `fabric-agent provider add photoshop` prints");
  const granted = await new Link("token", ascii(token.trim())).open();
  await storage.secureStorage.setItem("secret", granted);
  secret = Promise.resolve(ascii(granted));
}

export async function connect(): Promise<Link> {
  secret ??= storage.secureStorage.getItem("secret").then((stored) => Array.from(stored ?? []), () => []);
  const credential = await secret;
  if (!credential.length) throw new Error("run `fabric-agent provider add photoshop`, and paste its token below");
  const link = new Link("secret", credential);
  await link.open();
  return link;
}
