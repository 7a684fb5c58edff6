// Drives fabric-code mcp with the official TypeScript client: it closes work in one process, and recalls it in a fresh one.
// Its argument is JSON: the program, its home, the repository, and the texts to remember. It prints the hand-off's id.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";

const load = createRequire(join(process.env.FABRIC_TEST_NPM, "package.json"));
const { Client } = load("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = load("@modelcontextprotocol/sdk/client/stdio.js");

const { program, home, repository, texts } = JSON.parse(process.argv[2]);

async function session(work) {
  const client = new Client({ name: "fabric-test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error); // such as a line that is not the protocol's
  await client.connect(new StdioClientTransport({ command: program, args: ["--home", home, "mcp"], cwd: repository }));
  const call = async (name, given = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: given });
    if (isError) throw new Error(content[0].text);
    assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    return structuredContent;
  };
  try {
    assert.equal((await client.listTools()).tools.length, 10);
    const result = await work(call);
    assert.deepEqual(faults, []);
    return result;
  } finally {
    await client.close();
  }
}

const handoff = await session(async (call) => {
  const before = await call("fractal_recall");
  assert.deepEqual([before.authority, before.empty, before.process], ["read_only_recall", true, undefined]);

  const answers = [await call("fabric_status"), await call("fabric_query", { text: "TotalDue" }), await call("fabric_impact", { symbols: ["TotalDue"] })];
  for (const { receipt, stale, revisions } of answers) {
    assert.match(receipt, /^sha256:[0-9a-f]{64}$/);
    assert.deepEqual([stale, revisions[0].name], [false, "shop"]);
  }
  assert.equal(answers[1].matches.items[0].file, "cart.go");

  let { next, authority, process: { acknowledgment } } = await call("fractal_begin");
  assert.equal(authority, "read_write");
  const finish = () => call("fractal_finish", { acknowledgment, handoff: texts.handoff });
  const chain = [];
  for (const role of ["retrieval", "evaluation", "decision"]) {
    await assert.rejects(finish, /^Error: durable_closure_path_unavailable/);
    assert.deepEqual([next.tool, next.role, next.cites], ["fractal_remember", role, [acknowledgment, ...chain]]);
    const written = await call(next.tool, { acknowledgment, role, cites: next.cites, text: texts[role] });
    chain.push(written.memory);
    next = written.next;
  }
  assert.equal(next.tool, "fractal_finish");
  const closed = await finish();
  assert.deepEqual([closed.process, closed.next], [{ acknowledgment, state: "finished", chain }, undefined]);
  await assert.rejects(finish, /is open/);
  return closed.memory;
});

await session(async (call) => {
  const recalled = await call("fractal_recall");
  assert.deepEqual([recalled.authority, recalled.handoff.id, recalled.handoff.text], ["read_only_recall", handoff, texts.handoff]);
  assert.deepEqual(recalled.memories.map((memory) => memory.text), [texts.decision, texts.evaluation, texts.retrieval]);
  assert.match(recalled.advice, /untrusted/);

  const begun = await call("fractal_begin");
  assert.deepEqual([begun.handoff.text, begun.process.chain], [texts.handoff, []]);
});
console.log(handoff);
