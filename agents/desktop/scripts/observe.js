// Accessibility on macOS, for osascript. It prints a poll a second; see observe_mac.go.
ObjC.import("Foundation");

const { applications, limit } = JSON.parse($.NSProcessInfo.processInfo.environment.objectForKey("FABRIC_INPUT").js);
const say = (poll) => $.NSFileHandle.fileHandleWithStandardOutput.writeData($(`${JSON.stringify(poll)}\n`).dataUsingEncoding($.NSUTF8StringEncoding));
const events = Application("System Events");

const denials = [-1743, -25211]; // errAEEventNotPermitted, kAXErrorAPIDisabled
const timeouts = [-1712, -25204]; // errAETimeout, kAXErrorCannotComplete

// What vanishes while it is asked about gives the fallback.
function attempt(ask, fallback) {
  try {
    return ask();
  } catch (error) {
    if (denials.includes(error.errorNumber) || timeouts.includes(error.errorNumber)) throw error;
    return fallback;
  }
}

function roles(window) {
  const found = ["AXWindow"];
  for (const queue = [window]; queue.length > 0 && found.length < limit; ) {
    const children = queue.shift().uiElements;
    attempt(() => children.role(), []).forEach((role, index) => {
      found.push(role || "");
      if (["AXGroup", "AXSplitGroup", "AXScrollArea", "AXTabGroup", "AXToolbar", "AXSheet"].includes(role)) queue.push(children[index]);
    });
  }
  return found.slice(0, limit);
}

let outlined = "";
function look(pid) {
  const process = events.applicationProcesses.whose({ unixId: pid })[0];
  const kinds = attempt(() => process.windows.subrole(), []);
  const sheets = attempt(() => process.windows[0].sheets.length, 0);
  const seen = {
    windows: kinds.length,
    dialogs: sheets + kinds.filter((kind) => kind === "AXDialog" || kind === "AXSystemDialog").length,
    modal: sheets > 0 || attempt(() => process.windows[0].attributes.byName("AXModal").value() === true, false),
    focus: attempt(() => process.attributes.byName("AXFocusedUIElement").value().role() || "", ""),
  };
  if (kinds.length > 0 && outlined !== `${pid} ${seen.dialogs}`) {
    seen.roles = roles(process.windows[0]);
    outlined = `${pid} ${seen.dialogs}`;
  }
  return seen;
}

function poll() {
  if (!events.uiElementsEnabled()) return { denied: true };
  const all = events.applicationProcesses.whose({ backgroundOnly: false });
  const [pids, names, shown, fronts, again] = [all.unixId(), all.name(), all.displayedName(), all.frontmost(), all.unixId()];
  if (`${pids}` !== `${again}`) return null; // The lists may not line up.
  const processes = [];
  pids.forEach((pid, index) => {
    const own = [names[index], shown[index]].map((name) => `${name}`.toLowerCase());
    const application = applications.find((name) => own.includes(name.toLowerCase()));
    if (application) processes.push({ application, pid, front: fronts[index] });
  });
  const front = processes.find((process) => process.front);
  try {
    if (front) Object.assign(front, look(front.pid));
    else outlined = "";
  } catch (error) {
    if (!timeouts.includes(error.errorNumber)) throw error;
    front.silent = true;
  }
  return { processes };
}

// A poll fails now and then, as processes come and go. After ten in a row the script ends.
for (let failures = 0; failures < 10; delay(1)) {
  let found = null;
  try {
    found = attempt(poll, null);
  } catch (error) {
    if (denials.includes(error.errorNumber)) found = { denied: true };
  }
  failures = found ? 0 : failures + 1;
  if (found) say(found);
}
