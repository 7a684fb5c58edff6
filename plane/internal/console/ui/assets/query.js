// A query is posted, so that no address has it. The tab's history keeps it instead, for whoever comes back from a hit.

const form = document.querySelector(".query form");
const { asked } = document.querySelector(".query").dataset;
const controls = [...form.querySelectorAll("input:not([type=hidden]), select")];
const held = (control) => (control.type === "checkbox" ? "checked" : "value");

if (asked) {
  const state = { asked, values: controls.map((control) => control[held(control)]) };
  const keep = () => history.replaceState(state, "");
  addEventListener("hashchange", keep);
  keep();
} else if (history.state?.asked) {
  for (const [i, control] of controls.entries()) control[held(control)] = history.state.values[i];
  // A question is not put again unbidden, since a model's answer may cost something.
  if (history.state.asked !== "ask") form.requestSubmit(form.querySelector(`button[value=${history.state.asked}]`));
}
