// Lights a map's node and its row together, and brings the chosen pair into view.

function centre(element) {
  const box = element.closest(".scroll");
  const [inner, outer] = [element, box].map((e) => e.getBoundingClientRect());
  box.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
}

function light({ target }) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const twin = target.closest?.("[data-twin]")?.dataset.twin;
  if (twin) document.getElementById(twin)?.classList.add("lit");
}

document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);

// By then the browser has scrolled to the one that the address names.
addEventListener("load", () => {
  for (const chosen of document.querySelectorAll(".atlas .scroll [aria-current]")) centre(chosen);
  document.querySelector(".atlas :target")?.closest("[data-live]").scrollIntoView({ block: "start" });
});
