// A stand-in for Photoshop: it loads the plug-in with only the globals that UXP has, and takes controls on standard input.

const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const vm = require("node:vm");
const { artist } = require("./artist");
const { photoshop } = require("./dom");
const { desk } = require("./desk");
const { uxp, fetchFor, polling, temporary, wire } = require("./uxp");

const folder = path.join(process.argv[2], "plugin");
const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
const manifest = JSON.parse(read("manifest.json"));
const page = read(manifest.main);

const element = () => ({
  textContent: "",
  value: "",
  addEventListener(event, listener) {
    this[event] = listener;
  },
});
const elements = Object.fromEntries([...page.matchAll(/ id="(\w+)"/g)].map(([, id]) => [id, element()]));

const loaded = { photoshop, uxp, "./manifest.json": manifest, "./.build.json": JSON.parse(read(".build.json")) };
function load(name) {
  const file = name.replace(/\.js$/, "");
  if (!loaded[file]) {
    loaded[file] = {};
    vm.compileFunction(read(`${file}.js`), ["exports"], { parsingContext: context, filename: file })(loaded[file]);
  }
  return loaded[file];
}

const globals = {
  require: load,
  fetch: fetchFor(manifest.requiredPermissions.network.domains),
  document: { getElementById: (id) => elements[id] ?? null },
  crypto: { getRandomValues: (array) => crypto.getRandomValues(array) },
  // Its pauses before it tries again are shortened.
  setTimeout: (callback, milliseconds) => setTimeout(callback, milliseconds === 1000 ? 50 : milliseconds),
  clearTimeout,
};
const context = vm.createContext(globals, { codeGeneration: { strings: false } });
vm.runInContext(read(page.match(/<script src="(.+?)"/)[1]), context);

const controls = {
  async pair(token) {
    elements.token.value = token;
    await elements.pair.click();
    return elements.pairing.textContent;
  },
  panel: () => elements.state.textContent,
  recording: () => `listeners: ${desk.listeners.length}; panel: ${elements.recording.textContent || "nothing"}`,
  listened: () => !!desk.listened,
  artist,
  link: () => wire.link,
  divert: (port) => Object.assign(wire, { port: Number(port) }) && "diverted",
  desk: () => `open: ${desk.documents.map((d) => d.name)}; active: ${desk.active.name}; modal: ${!!desk.scope}; temporary files: ${fs.readdirSync(temporary).length}`,
  // Opens or closes a dialog, which is a modal state.
  dialog: (state) => Object.assign(desk, { dialog: state === "open" }) && state,
  // After so many more flips of a canvas, one does not return until release.
  hang: (skipped) => Object.assign(desk, { hang: desk.flips + Number(skipped) + 1 }) && "armed",
  hanging: () => !!desk.release,
  polling,
  release: () => desk.release() ?? "released",
  flips: () => desk.flips,
  // Presses Escape.
  cancel: () => desk.cancel() ?? "cancelled",
  // Cancels each command with this event, and leaves the modal scope as it is.
  interrupt: (event) => Object.assign(desk, { interrupted: event }) && "armed",
  // Gives the plug-in's own check a request.
  parse(text) {
    try {
      return load("./request").parse(JSON.parse(text)) && "taken";
    } catch (error) {
      return error.message;
    }
  },
};

(async () => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [, control, rest] = line.match(/^(\w+) (.*)/);
    console.log(String(await controls[control](rest)));
  }
  process.exit();
})();
