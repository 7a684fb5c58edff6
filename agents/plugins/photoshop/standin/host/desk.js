// What the stand-in has open, and its rules. A document's layers are ag-psd's tree, bottom first.

const assert = require("node:assert");
const fs = require("node:fs");
const ag = require("ag-psd");
const { canvasOf, render } = require("./pixels");

ag.initializeCanvas(
  () => assert.fail("there is no canvas"),
  (width, height) => ({ width, height, data: new Uint8ClampedArray(width * height * 4) }),
);

const desk = {
  documents: [],
  flips: 0,
  strides: 0,
  listeners: [],
  serial: 1000,
  cancel() {
    desk.scope.isCancelled = true;
    desk.scope.onCancel?.({ reason: "user" });
  },
};

const unavailable = (command) => new Error(`The command “${command}” is not currently available.`);

function notify(event, descriptor) {
  for (const { listener } of desk.listeners.filter(({ events }) => events.includes(event))) listener(event, { _obj: event, ...descriptor });
}

function modal() {
  assert(desk.scope, "Event may modify the state of Photoshop. Such events are only allowed from inside a modal scope.");
  assert(!desk.scope.isCancelled, "User cancelled the operation.");
}

/** Every node, bottom first, each group after what it holds. */
const nodesOf = (parent) => (parent.children ?? []).flatMap((node) => [...nodesOf(node), node]);

class Model {
  constructor(name, psd) {
    Object.assign(this, { id: ++desk.serial, name, psd, path: "", history: 0, selection: null, snapshots: new Map() });
    psd.imageResources ??= {};
    for (const node of nodesOf(psd)) node.id ??= ++desk.serial;
    this.selected = psd.children.at(-1).id;
    desk.documents.push(this);
    desk.active = this;
  }

  static read(data) {
    const psd = ag.readPsd(data, { useImageData: true, skipThumbnail: true });
    psd.children ??= [{ name: "Background", ...canvasOf(psd), imageData: psd.imageData }];
    const [bottom] = psd.children;
    bottom.background = bottom.name === "Background" && !bottom.children;
    return psd;
  }

  bytes(psb) {
    assert(this.psd.colorMode === 3 && this.psd.bitsPerChannel === 8, "the stand-in writes layers only in 8-bit RGB");
    return Buffer.from(ag.writePsd({ ...this.psd, imageData: this.flat().imageData }, { psb, noBackground: true }));
  }

  write(file, psb) {
    fs.writeFileSync(file, this.bytes(psb));
  }

  /** Comes before any change. */
  change() {
    modal();
    assert(!artists.includes(this), "the artist's document was touched");
    assert(this === desk.active, "the document is not the active one");
    if (!desk.scope.artists) this.stride(); // Photoshop may tell of a plug-in's own changes too
    return this;
  }

  stride() {
    this.history = ++desk.strides;
    notify("historyStateChanged", { documentID: this.id, ID: this.history });
  }

  flat = () => render(this.psd, canvasOf(this.psd));
  node = (id = this.selected) => nodesOf(this.psd).find((node) => node.id === id) ?? assert.fail(`The object “layer ${id}” is not currently available.`);
  siblings = (node) => [this.psd, ...nodesOf(this.psd)].find((parent) => parent.children?.includes(node)).children;

  /** Puts other layers, or none, where one is. */
  swap(node, ...others) {
    const siblings = this.siblings(node);
    siblings.splice(siblings.indexOf(node), 1, ...others);
    this.selected = (others.at(-1) ?? this.psd.children.at(-1)).id;
    return others.at(-1);
  }

  /** A new layer goes above the selected one or, if that is a group, inside it. */
  add(fields) {
    const [selected, node] = [this.node(), { id: ++desk.serial, ...fields }];
    if (selected.children) selected.children.push(node);
    else this.swap(selected, selected, node);
    this.selected = node.id;
    return node;
  }

  close() {
    assert(desk.documents.includes(this) && !artists.includes(this), "that document cannot be closed");
    desk.documents.splice(desk.documents.indexOf(this), 1);
    if (desk.active === this) desk.active = desk.documents.at(-1);
  }
}

const artists = ["artist.psd", "other.psd"].map((name) => new Model(name, { width: 1, height: 1, children: [{ name: "Sketch" }] }));
[desk.active] = artists;

async function executeAsModal(target, { commandName }) {
  assert(commandName);
  if (desk.dialog || desk.scope) throw Object.assign(new Error("host is in a modal state"), { number: 9 });
  const closing = new Set();
  desk.scope = {
    isCancelled: false,
    hostControl: { registerAutoCloseDocument: async (id) => void closing.add(id), unregisterAutoCloseDocument: async (id) => void closing.delete(id) },
  };
  try {
    return await target(desk.scope);
  } finally {
    for (const document of desk.documents.filter(({ id }) => closing.has(id))) document.close();
    desk.scope = undefined;
  }
}

module.exports = { desk, executeAsModal, Model, modal, nodesOf, notify, unavailable };
