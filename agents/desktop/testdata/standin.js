// A stand-in for osascript and System Events, written from their documentation. It runs the script that it is given,
// against a desktop that changes at each delay. Asking it for a title or a value, or about Bank, ends it.
const { writeSync } = require("node:fs");
const { runInNewContext } = require("node:vm");

const fail = (errorNumber) => {
  throw Object.assign(new Error("Can't get window \"hunter2\""), { errorNumber });
};
const only = (members) => new Proxy(members, { get: (_, name) => (name in members ? members[name] : process.exit(3)) });
const all = (items, ...properties) =>
  Object.assign([...items], Object.fromEntries(properties.map((name) => [name, () => items.map((item) => item[name]())])));
const element = (role, children = [], more = {}) => only({ role: () => role, uiElements: all(children, "role"), ...more });
const window = (subrole, modal, children) =>
  element("AXWindow", children, { subrole: () => subrole, sheets: [], attributes: { byName: () => ({ value: () => modal }) } });

const main = window("AXStandardWindow", false, [element("AXScrollArea", [element("AXTextArea")]), element("hunter2")]);
const dialog = window("AXDialog", true, [element("AXTextField"), element("AXButton")]);
const moments = [
  { front: "Bank" },
  { front: "TextEdit", windows: [main], focus: "AXTextArea" },
  { front: "TextEdit", windows: [main], focus: "AXTextArea" },
  { front: "TextEdit", windows: [dialog, main], focus: "AXTextField" },
  { front: "TextEdit", error: -1712 },
  { front: "TextEdit", windows: [dialog, main], focus: "AXTextField" },
  { front: "Bank", running: ["Bank"] },
  process.env.STANDIN_DENIAL ? { front: "TextEdit", running: ["TextEdit"], denied: true } : { disabled: true },
];
const now = () => moments[0] ?? process.exit(4);
const pids = { Bank: 1, TextEdit: 2 };

function whose({ unixId }) {
  if (now().denied) fail(Number(process.env.STANDIN_DENIAL));
  if (unixId === undefined) {
    const each = (ask) => () => (now().running ?? ["Bank", "TextEdit"]).map(ask);
    return only({ unixId: each((name) => pids[name]), name: each(String), displayedName: each(String), frontmost: each((name) => name === now().front) });
  }
  if (unixId === pids.Bank) process.exit(3);
  if (now().error) fail(now().error);
  return [only({ windows: all(now().windows, "subrole"), attributes: { byName: () => ({ value: () => element(now().focus) }) } })];
}

runInNewContext(process.argv[2], {
  ObjC: { import() {} },
  $: Object.assign((text) => ({ dataUsingEncoding: () => text }), {
    NSProcessInfo: { processInfo: { environment: { objectForKey: (name) => ({ js: process.env[name] }) } } },
    NSFileHandle: { fileHandleWithStandardOutput: { writeData: (text) => writeSync(1, text) } },
  }),
  Application: () => only({ uiElementsEnabled: () => !now().disabled, applicationProcesses: { whose } }),
  delay: () => moments.shift(),
});
