// The panel, which pairs and shows the state. The plug-in works whether or not it is open.

import { pair } from "./link";
import { words } from "./refusal";
import { serve } from "./serve";

interface Control {
  textContent: string;
  value: string;
  addEventListener(event: "click", listener: () => void): void;
}

const control = (id: string) => document.getElementById(id) as unknown as Control;

control("pair").addEventListener("click", async () => {
  const [token, outcome] = [control("token"), control("pairing")];
  outcome.textContent = "";
  try {
    await pair(token.value);
    token.value = "";
    outcome.textContent = "Paired.";
  } catch (error) {
    outcome.textContent = `Not paired: ${words(error)}.`;
  }
});

void serve(
  (state) => {
    control("state").textContent = state;
  },
  (recording) => {
    control("recording").textContent = recording ? "Recording your edits. To end it, press Stop on Fabric's banner, or run `fabric-agent record stop`." : "";
  },
);
