// The indicator on macOS, for osascript. See script.go for what it prints.
ObjC.import("Cocoa");

const banner = JSON.parse($.NSProcessInfo.processInfo.environment.objectForKey("FABRIC_INPUT").js);
const say = (line) => $.NSFileHandle.fileHandleWithStandardOutput.writeData($(`${line}\n`).dataUsingEncoding($.NSUTF8StringEncoding));

const app = $.NSApplication.sharedApplication;
app.setActivationPolicy($.NSApplicationActivationPolicyAccessory);

const height = 30;
const screen = $.NSScreen.screens.objectAtIndex(0).visibleFrame;
const panel = $.NSPanel.alloc.initWithContentRectStyleMaskBackingDefer(
  $.NSMakeRect(0, 0, 100, height),
  $.NSWindowStyleMaskNonactivatingPanel,
  $.NSBackingStoreBuffered,
  false,
);
panel.level = 1000; // NSScreenSaverWindowLevel
panel.hidesOnDeactivate = false;
panel.collectionBehavior = $.NSWindowCollectionBehaviorCanJoinAllSpaces | $.NSWindowCollectionBehaviorFullScreenAuxiliary;
panel.backgroundColor = $.NSColor.colorWithSRGBRedGreenBlueAlpha(0.7, 0.08, 0.08, 1);

let width = 12;
function add(control) {
  const size = control.fittingSize;
  const wide = Math.min(size.width, screen.size.width * 0.7);
  control.frame = $.NSMakeRect(width, (height - size.height) / 2, wide, size.height);
  panel.contentView.addSubview(control);
  width += wide + 12;
}

const label = $.NSTextField.labelWithString(banner.text);
label.font = $.NSFont.boldSystemFontOfSize(14);
label.textColor = $.NSColor.whiteColor;
add(label);

let covered = 0;
ObjC.registerSubclass({
  name: "FabricBanner",
  methods: {
    "press:": { types: ["void", ["id"]], implementation: (button) => say(`pressed ${button.tag}`) },
    "look:": {
      types: ["void", ["id"]],
      implementation: () => {
        if (panel.isVisible && panel.occlusionState & $.NSWindowOcclusionStateVisible) {
          covered = 0;
          say("shown");
        } else if (++covered > 8) {
          app.terminate(null);
        }
        panel.orderFrontRegardless;
      },
    },
  },
});
const target = $.FabricBanner.alloc.init;

banner.buttons.forEach((title, index) => {
  const button = $.NSButton.buttonWithTitleTargetAction(title, target, "press:");
  button.tag = index;
  add(button);
});

panel.setFrameDisplay($.NSMakeRect(screen.origin.x + (screen.size.width - width) / 2, screen.origin.y + screen.size.height - height, width, height), true);
panel.orderFrontRegardless;
$.NSTimer.scheduledTimerWithTimeIntervalTargetSelectorUserInfoRepeats(0.25, target, "look:", null, true);
app.run;
