// The stand-in's batchPlay. It knows each descriptor by its whole shape.

const assert = require("node:assert");
const { randomUUID } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { desk, Model, modal, nodesOf, notify, unavailable } = require("./desk");
const px = require("./pixels");
const { pathOf } = require("./uxp");

const camel = (words) => words.replace(/ (.)/g, (_, letter) => letter.toUpperCase());
const blendOf = ({ blendMode = "normal" }) => ({ subtract: "blendSubtraction", divide: "blendDivide" })[blendMode] ?? camel(blendMode);
const modes = { 1: "grayscaleMode", 3: "RGBColorMode", 4: "CMYKColorMode", 9: "labColorMode" };

function describe(document, node, properties) {
  const edges = () => Object.fromEntries(Object.entries(px.boundsOf(node)).map(([edge, _value]) => [edge, { _unit: "pixelsUnit", _value }]));
  const placed = node.placedLayer;
  const content = document.psd.linkedFiles?.find(({ id }) => id === placed?.id);
  const known = {
    layerID: () => node.id,
    name: () => node.name,
    layerKind: () => (node.end ? 13 : node.children ? 7 : node.text ? 3 : placed ? 5 : node.adjustment ? 2 : node.vectorFill ? (node.vectorMask ? 4 : 11) : 1),
    visible: () => !node.hidden,
    opacity: () => Math.round((node.opacity ?? 1) * 255),
    mode: () => ({ _enum: "blendMode", _value: blendOf(node) }),
    boundsNoEffects: edges,
    boundsNoMask: edges,
    hasUserMask: () => !!node.mask,
    userMaskEnabled: () => node.mask && !node.mask.disabled,
    artboardEnabled: () => !!node.artboard,
    artboard: () => node.artboard && { artboardRect: node.artboard.rect },
    smartObject: () => placed && { linked: !content?.data, fileReference: content?.name },
    smartObjectMore: () => placed && { transform: placed.transform },
  };
  return Object.fromEntries(properties.map((property) => [property, known[property]()]));
}

function multiGet({ _target, extendedReference: [properties, range], options }) {
  assert.equal(options.failOnMissingProperty, false);
  const document = desk.documents.find(({ id }) => id === _target._ref.at(-1)._id);
  if (!range) return describe(document, document.node(_target._ref[0]._id), properties);
  assert.deepEqual(range, { _obj: "layer", index: 1, count: -1 });
  const rows = (parent) => parent.children.flatMap((node) => (node.children ? [{ end: true, name: "</Layer group>" }, ...rows(node), node] : [node]));
  return { list: rows(document.psd).filter((node) => !node.background).map((node) => describe(document, node, properties)) };
}

/** Makes a layer show an embedded file, at its own size and in the middle of a box. */
function embed(document, node, name, data, picture, box) {
  const { width, height } = picture.imageData;
  Object.assign(node, picture, { placedLayer: { id: randomUUID(), type: "raster", width, height, transform: px.corners(picture).flat() } });
  document.psd.linkedFiles = [...(document.psd.linkedFiles ?? []), { id: node.placedLayer.id, name, data }];
  px.warp(node, [1, 0, 0, 1, Math.round((box.left + box.right - picture.left - picture.right) / 2), Math.round((box.top + box.bottom - picture.top - picture.bottom) / 2)]);
}

function placeFile(document, node, token, box) {
  const [file, data] = [pathOf(token), fs.readFileSync(pathOf(token))];
  const psd = file.endsWith(".png") ? undefined : Model.read(data);
  embed(document, node, path.basename(file), data, psd ? px.render(psd, px.canvasOf(psd)) : px.decodePNG(data), box);
}

function warpCanvas({ psd }, matrix, width, height) {
  px.warp({ children: psd.children }, matrix);
  for (const guide of psd.imageResources.gridAndGuidesInformation?.guides ?? []) {
    const moved = px.apply(matrix, guide.direction === "vertical" ? [guide.location, 0] : [0, guide.location]);
    const vertical = (guide.direction === "vertical") === (matrix[0] !== 0);
    Object.assign(guide, { direction: vertical ? "vertical" : "horizontal", location: moved[vertical ? 0 : 1] });
  }
  Object.assign(psd, { width, height });
}

function need(condition, command) {
  if (!condition) throw unavailable(command);
}

// Each is named by its event, the class of its target, and its other keys.
const commands = {
  "select layer makeVisible": (d, { _target }) => Object.assign(d, { selected: d.node(_target[0]._id).id }),
  "select snapshotClass": (d, { _target }) => Object.assign(d, structuredClone(d.snapshots.get(_target[0]._name) ?? need(false, "Select"))),
  "make snapshotClass from name using": (d, { name }) => d.snapshots.set(name, structuredClone({ psd: d.psd, selected: d.selected })),
  "delete layer deleteContained": (d, { _target }) => need(nodesOf(d.psd).length > 1, "Delete") ?? d.swap(d.node(_target[0]._id)),
  "flip document axis": (d, { axis }) => {
    const { width, height } = d.psd;
    warpCanvas(d, { horizontal: [-1, 0, 0, 1, width, 0], vertical: [1, 0, 0, -1, 0, height] }[axis._value], width, height);
  },
  "convertMode merge rasterize to": (d, { to }) => Object.assign(d.psd, { colorMode: Number(Object.keys(modes).find((n) => modes[n] === to._class)) }),
  "convertMode depth merge rasterize": (d, { depth }) => Object.assign(d.psd, { bitsPerChannel: depth }),
  "imageSize resolution": (d, { resolution: { _value } }) => Object.assign(d.psd.imageResources.resolutionInfo, { horizontalResolution: _value, verticalResolution: _value }),
  "set layer to": (d, { _target, to }) => {
    const node = _target[0]._property === "background" ? d.psd.children[0] : d.node();
    if ("userMaskEnabled" in to) return need(node.mask, "Set") ?? Object.assign(node.mask, { disabled: !to.userMaskEnabled });
    need(node.background, "Set");
    d.swap(node, { ...node, id: ++desk.serial, name: "Layer 0", background: false });
  },
  "placeEvent freeTransformCenterState linked null": (d, command) => placeFile(d, d.add({ name: "placed" }), command.null, px.canvasOf(d.psd)),
  "placedLayerReplaceContents null": (d, command) => need(d.node().placedLayer, "Replace Contents") ?? placeFile(d, Object.assign(d.node(), { name: "replaced" }), command.null, d.node()),
  placedLayerConvertToEmbedded: () => need(false, "Embed Linked"),
  newPlacedLayer: (d) => {
    const [node, box] = [d.node(), px.boundsOf(d.node())];
    embed(d, d.swap(node, { id: ++desk.serial, name: node.name }), `${node.name}.psb`, d.bytes(true), px.render(node, box), box);
  },
  "make contentLayer using": (d, { using: { type: { color } } }) => d.add({ name: "Color Fill 1", ...px.raster(px.canvasOf(d.psd), () => [color.red, color.grain, color.blue, 255]) }),
  "ungroupLayersEvent layer": (d) => need(d.node().children, "Ungroup Layers") ?? d.swap(d.node(), ...d.node().children),
  "make at new using": (d, { using: { _value: using } }) => {
    const node = d.node();
    need(!node.mask && !node.background, "Make");
    const level = { revealAll: () => 255, hideAll: () => 0, transparency: (x, y) => px.at(node, x, y)[3] }[using];
    node.mask = { ...px.raster(node, (x, y) => [level(x, y), level(x, y), level(x, y), 255]), defaultColor: using === "revealAll" ? 255 : 0 };
  },
  "delete channel apply": (d, { apply }) => {
    const node = d.node();
    need(node.mask, "Delete");
    if (apply) Object.assign(node, px.raster(node, (x, y) => [...px.at(node, x, y).subarray(0, 3), px.at(node, x, y)[3] * px.masking(node, x, y)]));
    node.mask = undefined;
  },
  "save as copy documentID in lowerCase": (d, { as, in: token }) => {
    assert.equal(as._obj, "WebPFormat");
    const options = { compressionLossless: ["-define", "webp:lossless=true"], compressionLossy: ["-quality", String(as.quality)] }[as.compression._value];
    px.encode(d.flat().imageData, "webp", pathOf(token), options);
  },
};

function play({ _obj, _options, ...command }) {
  assert.equal(_options.dialogOptions, "silent");
  if (_obj === "multiGet") return multiGet(command);
  modal();
  const shape = [_obj, command._target?.[0]._ref, ...Object.keys(command).filter((key) => key !== "_target").sort()].filter(Boolean).join(" ");
  assert(shape === "open null" || commands[shape], `the stand-in knows no descriptor ${shape}`);
  if (_obj === desk.interrupted) return { _obj: "error", message: "", result: -128 };
  try {
    if (_obj === "open") new Model(path.basename(pathOf(command.null)), Model.read(fs.readFileSync(pathOf(command.null))));
    else commands[shape](desk.active.change(), command);
    notify(_obj, command);
    return {};
  } catch (error) {
    return { _obj: "error", message: error.message, result: -25920 };
  }
}

async function batchPlay(all) {
  if (all[0]._obj === "flip" && ++desk.flips === desk.hang) {
    await new Promise((release) => Object.assign(desk, { release }));
    desk.release = undefined;
  }
  return JSON.parse(JSON.stringify(all)).map(play);
}

module.exports = { batchPlay, blendOf, modes, need, warpCanvas };
