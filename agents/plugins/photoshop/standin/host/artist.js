// An artist at work in a document of their own. Each action notifies as Photoshop's does: a step in the history, and then its command.

const fs = require("node:fs");
const path = require("node:path");
const { warpCanvas } = require("./descriptors");
const { desk, Model, nodesOf, notify } = require("./desk");
const { photoshop } = require("./dom");
const px = require("./pixels");

const unit = (_unit) => (value) => ({ _unit, _value: Number(value) });
const [pixels, percent, angle] = ["pixelsUnit", "percentUnit", "angleUnit"].map(unit);
const choice = (_enum, _value) => ({ _enum, _value });
const aimed = (_ref) => ({ _target: [{ _ref, _enum: "ordinal", _value: "targetEnum" }] });
const set = (to) => ["set", { ...aimed("layer"), to: { _obj: "layer", ...to } }];

const document = () => photoshop.app.activeDocument;
const nodeNamed = (name) => nodesOf(desk.active.psd).find((node) => node.name === name);

/** Selects a layer by its name. */
function layer(name) {
  const all = (parent) => (parent.layers ?? []).flatMap((inner) => [inner, ...all(inner)]);
  desk.active.selected = nodeNamed(name).id;
  return all(document()).find(({ id }) => id === desk.active.selected);
}

// Each changes the document, and returns its event and descriptor. What follows a slash is what Photoshop says was asked.
const edits = {
  rename: (old, name) => Object.assign(layer(old), { name }) && set({ name }),
  opacity(name, amounts) {
    const [got, asked = got] = amounts.split("/");
    layer(name).opacity = Number(got);
    return set({ opacity: percent(asked) });
  },
  blend: (name, blendMode) => Object.assign(layer(name), { blendMode }) && set({ mode: choice("blendMode", blendMode) }),
  hide: (name) => Object.assign(layer(name), { visible: false }) && ["hide", { null: aimed("layer")._target }],
  style: (name) => layer(name) && set({ layerEffects: { _obj: "layerEffects" } }),
  async move(name, right, down) {
    await layer(name).translate(Number(right), Number(down));
    return ["move", { ...aimed("layer"), to: { _obj: "offset", horizontal: pixels(right), vertical: pixels(down) } }];
  },
  order(name, placement, other) {
    const target = layer(other);
    layer(name).move(target, placement);
    return ["move", { ...aimed("layer"), to: { _ref: "layer", _index: 1 } }];
  },
  async transform(name, sizes, down, degrees, right) {
    const [[across, asked], chosen] = [sizes.split("/"), layer(name)];
    await chosen.scale(Number(across), Number(down));
    await chosen.rotate(Number(degrees));
    await chosen.translate(Number(right), 0);
    const offset = { _obj: "offset", horizontal: pixels(right), vertical: pixels(0) };
    const centre = choice("quadCenterState", "QCSAverage");
    return ["transform", { ...aimed("layer"), freeTransformCenterState: centre, offset, width: percent(asked ?? across), height: percent(asked ?? down), angle: angle(degrees) }];
  },
  flip: async (name, axis) => (await layer(name).flip(axis)) ?? ["flip", { ...aimed("layer"), axis: choice("orientation", axis) }],
  duplicate: async (name) => (await layer(name).duplicate()) && ["duplicate", aimed("layer")],
  group: async (name, ...members) => (await document().createLayerGroup({ name, fromLayers: members.map(layer) })) && ["make", { _target: [{ _ref: "layerSection" }], name }],
  ungroup: (name) => desk.active.swap(nodeNamed(name), ...nodeNamed(name).children) && ["ungroupLayersEvent", aimed("layer")],
  delete: (name) => desk.active.swap(nodeNamed(name)) ?? ["delete", aimed("layer")],
  guide: (direction, position) => document().guides.add(direction, Number(position)) && ["make", { _target: [{ _ref: "good" }] }],
  unguide: () => document().guides.removeAll() && ["clearAllGuides", {}],
  async resize(widths, height) {
    const [width, asked = width] = widths.split("/");
    await document().resizeImage(Number(width), Number(height), undefined, "bicubic");
    return ["imageSize", { width: pixels(asked), constrainProportions: true }];
  },
  resolution(value) {
    desk.active.psd.imageResources.resolutionInfo.horizontalResolution = Number(value);
    return ["imageSize", { resolution: unit("densityUnit")(value) }];
  },
  async canvas(width, height) {
    await document().resizeCanvas(Number(width), Number(height), "bottom-right");
    return ["canvasSize", { width: pixels(width), height: pixels(height), horizontal: choice("horizontalLocation", "right"), vertical: choice("verticalLocation", "bottomEnum") }];
  },
  async crop(left, top, right, bottom) {
    await document().resizeCanvas(Number(right), Number(bottom), "top-left");
    await document().resizeCanvas(right - left, bottom - top, "bottom-right");
    return ["crop", { to: { _obj: "rectangle", left: pixels(left), top: pixels(top), right: pixels(right), bottom: pixels(bottom) }, angle: angle(0) }];
  },
  turn: async (degrees) => (await document().rotate((Number(degrees) + 360) % 360)) ?? ["rotateEventEnum", { ...aimed("document"), angle: angle(degrees) }],
  mirror: () => warpCanvas(desk.active, [-1, 0, 0, 1, desk.active.psd.width, 0], desk.active.psd.width, desk.active.psd.height) ?? ["flip", { ...aimed("document"), axis: choice("orientation", "horizontal") }],
  async write(contents) {
    await document().createTextLayer({ contents, fontSize: 8, textColor: { rgb: { red: 0, green: 0, blue: 0 } } });
    return ["make", { _target: [{ _ref: "textLayer" }], using: { _obj: "textLayer", textKey: contents } }];
  },
  rasterize: async (name) => (await layer(name).rasterize()) ?? ["rasterizeLayer", aimed("layer")],
  marquee: () => Object.assign(desk.active, { selection: { left: 0, top: 0, right: 4, bottom: 4 } }) && ["set", { _target: [{ _ref: "channel", _property: "selection" }] }],
  paint: () => ["toolModalStateChanged", {}],
};

// These make no step in the history.
const others = {
  open(file) {
    const opened = Object.assign(new Model(path.basename(file), Model.read(fs.readFileSync(file))), { path: file });
    notify("historyStateChanged", { documentID: opened.id, name: "Open" });
    notify("open", { null: { _path: file, _kind: "local" }, documentID: opened.id });
  },
  colour: () => notify("set", { _target: [{ _ref: "color", _property: "foregroundColor" }], to: { _obj: "RGBColor" } }),
  export: () => notify("export", { using: { _obj: "SaveForWeb" } }),
  save(file, outcome) {
    const stage = (_value) => ({ in: { _path: file, _kind: "local" }, documentID: desk.active.id, saveStage: choice("saveStageType", _value) });
    notify("save", { as: file.endsWith(".jpg") ? { _obj: "JPEG", extendedQuality: 10 } : {}, ...stage("saveBegin") });
    if (file.endsWith(".psd")) desk.active.write(file, false);
    else if (outcome !== "lost") px.encode(desk.active.flat().imageData, "png32", file, []);
    notify("save", stage("saveSucceeded"));
  },
};

/** Does actions that are separated by semicolons, with no pause between them. */
exports.artist = async (line) => {
  for (const [name, ...words] of line.split("; ").map((action) => action.split(" "))) {
    if (others[name]) {
      others[name](...words);
      continue;
    }
    desk.scope = { artists: true };
    const [event, descriptor] = await edits[name](...words);
    desk.scope = undefined;
    desk.active.stride();
    notify(event, descriptor);
  }
  return "done";
};
