// The stand-in's uxp module and fetch.

const assert = require("node:assert");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");

const temporary = path.join(process.argv[2], "temporary");
fs.mkdirSync(temporary, { recursive: true });

const binary = Symbol("binary");
const whole = (buffer) => Uint8Array.from(buffer).buffer;

function entry(nativePath, isFolder) {
  const inside = (name) => path.join(nativePath, path.basename(name));
  const common = { nativePath, isFolder, delete: async () => (isFolder ? fs.rmdirSync : fs.unlinkSync)(nativePath) };
  const folder = {
    getEntries: async () => fs.readdirSync(nativePath, { withFileTypes: true }).map((e) => entry(inside(e.name), e.isDirectory())),
    createFolder: async (name) => fs.mkdirSync(inside(name)) ?? entry(inside(name), true),
    createFile: async (name) => entry(inside(name), false),
  };
  const file = {
    read: async ({ format }) => assert.equal(format, binary) ?? whole(fs.readFileSync(nativePath)),
    write: async (data, { format, append }) => assert.equal(format, binary) ?? fs.writeFileSync(nativePath, Buffer.from(data), { flag: append ? "a" : "w" }),
  };
  return { ...common, ...(isFolder ? folder : file) };
}

const tokens = [];
const stored = (key) => path.join(process.argv[2], `secure-${key}`);

exports.temporary = temporary;
exports.pathOf = ({ _path, _kind }) => assert.equal(_kind, "local") ?? tokens[_path] ?? assert.fail("not a session token");

exports.uxp = {
  host: { version: "stand-in" },
  storage: {
    formats: { binary },
    localFileSystem: {
      getTemporaryFolder: async () => entry(temporary, true),
      createSessionToken: (file) => String(tokens.push(file.nativePath) - 1),
    },
    secureStorage: {
      setItem: async (key, value) => fs.writeFileSync(stored(key), value),
      getItem: async (key) => Uint8Array.from(fs.readFileSync(stored(key))),
    },
  },
};

// The requests that are sent and not yet answered, with their paths.
const waiting = new Map();
exports.polling = () => [...waiting.values()].includes("/next");

// The name of the plug-in's link, and a port to which its requests go instead, as if another program had taken the agent's.
const wire = {};
exports.wire = wire;

// Node's own fetch sends a browser's Sec-Fetch-Mode.
exports.fetchFor = (domains) => async (url, { method, headers, body }) => {
  assert(domains.includes(new URL(url).origin), `Permission denied to the url ${url}. Manifest entry not found.`);
  const reply = await new Promise((resolve, reject) => {
    wire.link = headers["Fabric-Link"];
    const request = http.request(url, { method, headers, agent: false, ...(wire.port && { port: wire.port }) }, resolve);
    const forget = () => waiting.delete(request);
    request.on("finish", () => waiting.set(request, request.path)).on("response", forget).on("close", forget);
    request.on("error", () => reject(new TypeError("Network request failed"))).end(Buffer.from(body));
  });
  const data = Buffer.concat(await reply.toArray());
  return { ok: reply.statusCode < 300, text: async () => String(data), json: async () => JSON.parse(data), arrayBuffer: async () => whole(data) };
};
