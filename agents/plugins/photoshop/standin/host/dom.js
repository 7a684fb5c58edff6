// The stand-in's photoshop module: as much of the DOM as the plug-in uses.

const assert = require("node:assert");
const fs = require("node:fs");
const { batchPlay, blendOf, modes, need, warpCanvas } = require("./descriptors");
const { desk, executeAsModal, Model, modal } = require("./desk");
const px = require("./pixels");

// The constants are those of the published typings.
const typings = fs.readFileSync(require.resolve("@types/photoshop/dom/Constants.d.ts"), "utf8");
const members = (body) => Object.fromEntries([...body.matchAll(/^ +(\w+) = (.+),$/gm)].map(([, name, value]) => [name, JSON.parse(value)]));
const constants = Object.fromEntries([...typings.matchAll(/enum (\w+) \{(.*?)\n\}/gs)].map(([, name, body]) => [name, members(body)]));

/** Refuses to read or to set what it lacks. */
function strict(object) {
  const known = (key) => assert(key in object || key === "then" || typeof key === "symbol", `the stand-in has no ${String(key)}`);
  return new Proxy(object, { get: (_, key) => known(key) ?? object[key], set: (_, key, value) => known(key) ?? Reflect.set(object, key, value) });
}

function drawText(node) {
  const { text, style } = node.text;
  const box = { left: node.left, top: node.top, right: node.left + Math.ceil((text.length * style.fontSize) / 2), bottom: node.top + Math.ceil(style.fontSize) };
  Object.assign(node, px.raster(box, () => [style.fillColor.r, style.fillColor.g, style.fillColor.b, 255]));
}

/** A font size is in pixels, and its range in points. */
function sized(d, fontSize) {
  const points = (fontSize * 72) / document(d).resolution;
  if (points < 0.01 || points > 1296) throw new RangeError("The font size is out of range.");
  return fontSize;
}

const fillOf = ({ rgb }) => ({ r: rgb.red, g: rgb.green, b: rgb.blue });

function textItem(d, node) {
  const { style } = node.text;
  const edit = (part, fields) => d.change() && Object.assign(part, fields) && drawText(node);
  const characterStyle = strict({
    get font() { return style.font.name; },
    set font(name) { edit(style, { font: { name } }); },
    get size() { return style.fontSize; },
    set size(fontSize) { edit(style, { fontSize: sized(d, fontSize) }); },
    get color() { return { rgb: { red: style.fillColor.r, green: style.fillColor.g, blue: style.fillColor.b } }; },
    set color(colour) { edit(style, { fillColor: fillOf(colour) }); },
  });
  return strict({
    characterStyle,
    get contents() { return node.text.text.replaceAll("\n", "\r"); },
    set contents(text) { edit(node.text, { text: text.replaceAll("\r", "\n") }); node.name = text; },
  });
}

const notInLab = ["colorDodge", "colorBurn", "darken", "lighten", "difference", "exclusion", "blendSubtraction", "blendDivide"];

const layersOf = (d, parent) => parent.children?.map((node) => layer(d, node)).reverse() ?? null;

function layer(d, { id }) {
  const node = () => d.node(id);
  const set = (fields) => d.change() && (need(!node().background, "Set") ?? Object.assign(node(), fields));
  async function transform(a, b, c, e, right = 0, down = 0) {
    need(d.change().selected === id && !node().hidden && !node().background, "Transform");
    const box = px.boundsOf(node());
    const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    px.warp(node(), [a, b, c, e, x - a * x - c * y + right, y - b * x - e * y + down]);
  }
  function move(list, index) {
    d.change().siblings(node()).splice(d.siblings(node()).indexOf(node()), 1).forEach((moved) => void list.splice(index(), 0, moved));
  }
  return strict({
    id,
    get name() { return node().name; },
    set name(name) { set({ name }); },
    set visible(visible) { d.change().node(id).hidden = !visible; },
    set opacity(percent) { set({ opacity: percent / 100 }); },
    set blendMode(mode) {
      assert(modes[d.psd.colorMode] !== "labColorMode" || !notInLab.includes(mode), `The blend mode ${mode} is not available in this document.`);
      const blendMode = { blendSubtraction: "subtract", blendDivide: "divide" }[mode] ?? mode.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      set({ blendMode }) && assert.equal(blendOf(node()), mode);
    },
    get visible() { return !node().hidden; },
    get isBackgroundLayer() { return !!node().background; },
    get allLocked() { return false; },
    get positionLocked() { return !!node().protected?.position; },
    get layers() { return layersOf(d, node()); },
    get textItem() { return textItem(d, node()); },
    translate: (right, down) => transform(1, 0, 0, 1, right, down),
    scale: (across, down) => transform(across / 100, 0, 0, down / 100),
    flip: (axis) => (axis === "horizontal" ? transform(-1, 0, 0, 1) : transform(1, 0, 0, -1)),
    rotate(degrees) {
      assert(Math.abs(degrees) <= 180);
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      return transform(cos, sin, -sin, cos);
    },
    move(other, placement) {
      const target = d.node(other.id);
      need(!node().background && !(target.background && placement === "placeAfter"), "Move");
      const list = placement === "placeInside" ? target.children : d.siblings(target);
      move(list, () => ({ placeInside: 0, placeBefore: list.indexOf(target) + 1, placeAfter: list.indexOf(target) })[placement]);
    },
    sendToBack: () => move(d.siblings(node()), () => 0),
    async duplicate() {
      const renumber = (copy) => Object.assign(copy, { id: ++desk.serial, background: false }, copy.children && { children: copy.children.map(renumber) });
      return layer(d, d.change().swap(node(), node(), renumber({ ...structuredClone(node()), name: `${node().name} copy` })));
    },
    rasterize: async () => need(node().text || node().placedLayer, "Rasterize") ?? void set({ text: undefined, placedLayer: undefined }),
  });
}

function document(d) {
  const resources = () => d.psd.imageResources;
  const resource = (name, empty) => Object.assign(resources(), { [name]: resources()[name] ?? empty })[name];
  const guides = () => resource("gridAndGuidesInformation", { guides: [] }).guides;
  const comps = () => resource("layerComps", { list: [] }).list;
  const save = (format, options = []) => async (file, _, asCopy) => {
    need(asCopy && d.change().psd.colorMode === 3 && d.psd.bitsPerChannel === 8, "Save");
    px.encode(d.flat().imageData, format, file.nativePath, options);
  };
  const matte = ["-background", "white", "-alpha", "remove", "-alpha", "off"];
  const comp = (record) => ({
    name: record.name,
    async apply() {
      const recall = (parent) => parent.children?.forEach((node) => {
        const setting = node.comps?.settings.find(({ compList }) => compList.includes(record.id));
        if (setting) node.hidden = setting.enabled === false;
        recall(node);
      });
      recall(d.change().psd);
    },
    remove: async () => void (d.change() && comps().splice(comps().indexOf(record), 1)),
  });
  return strict({
    id: d.id,
    path: d.path,
    cloudDocument: false,
    get saved() { return !d.history; },
    get activeHistoryState() { return strict({ id: d.history }); },
    get selection() { return strict({ bounds: d.selection }); },
    get width() { return d.psd.width; },
    get height() { return d.psd.height; },
    get resolution() { return resources().resolutionInfo?.horizontalResolution ?? 72; },
    get mode() { return modes[d.psd.colorMode]; },
    get bitsPerChannel() { return `bitDepth${d.psd.bitsPerChannel}`; },
    colorProfileName: "None",
    get layers() { return layersOf(d, d.psd); },
    get activeLayers() { return [layer(d, d.node())]; },
    get backgroundLayer() { return d.psd.children[0].background ? layer(d, d.psd.children[0]) : null; },
    get guides() {
      return Object.assign(guides().map(({ direction, location }) => ({ direction, coordinate: location })), {
        add: (direction, location) => d.change() && guides().push({ direction, location }),
        removeAll: () => d.change() && guides().splice(0),
      });
    },
    get layerComps() {
      return Object.assign(comps().map(comp), {
        getAllByName: (name) => comps().filter((record) => record.name === name).map(comp),
        async add({ name }) {
          need(d.psd.children.some((node) => !node.background), "Make");
          const id = ++desk.serial;
          const record = (parent) => parent.children?.forEach((node) => {
            node.comps = { settings: [...(node.comps?.settings ?? []), { compList: [id], enabled: !node.hidden }] };
            record(node);
          });
          record(d.change().psd);
          comps().push({ id, name, capturedInfo: 7 });
        },
      });
    },
    close: async (option) => modal() ?? assert.equal(option, constants.SaveOptions.DONOTSAVECHANGES) ?? d.close(),
    async duplicate(name, merged) {
      const psd = structuredClone(d.change().psd);
      return document(new Model(name, merged ? { ...psd, children: [{ name: "Layer 1", ...d.flat() }] } : psd));
    },
    convertProfile: async () => void Object.assign(d.change().psd, { colorMode: 3 }),
    async resizeImage(width, height, resolution, method) {
      const { psd } = d.change();
      assert.deepEqual([resolution, method], [undefined, "bicubic"]);
      warpCanvas(d, [width / psd.width, 0, 0, height / psd.height, 0, 0], width, height);
    },
    async resizeCanvas(width, height, anchor) {
      const { psd } = d.change();
      warpCanvas(d, [1, 0, 0, 1, ...{ "top-left": [0, 0], "bottom-right": [width - psd.width, height - psd.height] }[anchor]], width, height);
      const [old] = psd.children; // a Background is cut to the canvas, or extended with the artist's colour
      if (old.background) Object.assign(old, px.raster(px.canvasOf(psd), (x, y) => px.at(old, x, y) ?? [255, 0, 255, 255]));
    },
    async trim() {
      const { left, top, right, bottom } = px.boundsOf(d.change().flat());
      warpCanvas(d, [1, 0, 0, 1, -left, -top], right - left, bottom - top);
    },
    async rotate(degrees) {
      for (let turned = 0; turned < degrees; turned += 90) warpCanvas(d.change(), [0, 1, -1, 0, d.psd.height, 0], d.psd.height, d.psd.width);
    },
    async mergeVisibleLayers() {
      const visible = d.change().psd.children.filter((node) => !node.hidden);
      need(visible.length > 1 && visible.includes(d.node()), "Merge Visible");
      const { id, name, background } = visible[0].background ? visible[0] : d.node();
      d.swap(visible[0], { id, name, background, ...d.flat() });
      d.psd.children = d.psd.children.filter((node) => !visible.includes(node));
    },
    createPixelLayer: async () => layer(d, d.change().add({ name: "Layer 1", ...px.nothing })),
    async createTextLayer({ contents, fontSize, textColor, fontName = "MyriadPro-Regular" }) {
      const text = { text: contents.replaceAll("\r", "\n"), style: { font: { name: fontName }, fontSize: sized(d, fontSize), fillColor: fillOf(textColor) } };
      const node = d.change().add({ name: contents, left: d.psd.width >> 1, top: d.psd.height >> 1, text });
      drawText(node);
      return layer(d, node);
    },
    async createLayerGroup({ name, fromLayers }) {
      const children = [...fromLayers].map(({ id }) => d.node(id)).reverse();
      need(d.change() && !children.some((node) => node.background), "Make");
      const group = { id: ++desk.serial, name, blendMode: "pass through", children: [] };
      d.swap(children.at(-1), children.at(-1), group);
      for (const node of children) d.swap(node);
      d.selected = Object.assign(group, { children }).id;
      return layer(d, group);
    },
    saveAs: strict({
      bmp: save("bmp3", matte),
      gif: save("gif"),
      jpg: save("jpeg", matte),
      png: save("png32"),
      psd: async (file, _, asCopy) => need(asCopy, "Save") ?? d.change().write(file.nativePath, false),
      psb: async (file, _, asCopy) => need(asCopy, "Save") ?? d.change().write(file.nativePath, true),
    }),
  });
}

const app = strict({
  get documents() { return desk.documents.map(document); },
  get activeDocument() { return document(desk.active); },
  set activeDocument(chosen) { desk.active = modal() ?? desk.documents.find(({ id }) => id === chosen.id); },
  fonts: [{ postScriptName: "ArialMT" }, { postScriptName: "MyriadPro-Regular" }],
  SolidColor: class { rgb = {}; },
});

const action = strict({
  batchPlay,
  // Only a plug-in in development may listen to all.
  addNotificationListener: async (events, listener) => assert(!events.includes("all")) ?? void Object.assign(desk, { listened: true }).listeners.push({ events, listener }),
  removeNotificationListener: async (events, listener) => {
    desk.listeners = desk.listeners.filter((added) => added.listener !== listener || String(added.events) !== String(events));
  },
});

exports.photoshop = { app, constants, core: strict({ executeAsModal }), action };
