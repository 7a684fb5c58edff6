// Sends a folder's .gitignore files before the rest, so that the plane knows what to pass over as it arrives.
// Keeps the folder's clutter from leaving this machine, and says that an upload is under way.

const clutter = (name) => name.startsWith(".") || name.startsWith("~$") || name === "node_modules";
const isRules = (file) => file.name === ".gitignore";
const form = document.querySelector("form[enctype]");

form?.elements.folder.removeAttribute("disabled");

form?.addEventListener("formdata", ({ formData }) => {
  const files = formData.getAll("folder");
  formData.delete("folder");
  for (const file of files.sort((a, b) => isRules(b) - isRules(a))) {
    const path = file.webkitRelativePath;
    const steps = path.split("/").slice(1, isRules(file) ? -1 : undefined);
    if (path && !steps.some(clutter)) formData.append("folder", file, path);
  }
});

form?.addEventListener("submit", () => {
  form.querySelector("[role=status]").textContent = "Reading them, one by one. Keep this page open.";
});
