// Keeps a folder's clutter from leaving this machine, and says that an upload is under way.
// The plane passes over the same names, for a browser without script.

const clutter = (name) => name.startsWith(".") || name.startsWith("~$") || name === "node_modules";
const form = document.querySelector("form[enctype]");

form?.addEventListener("formdata", ({ formData }) => {
  const files = formData.getAll("folder");
  formData.delete("folder");
  for (const file of files) {
    const path = file.webkitRelativePath;
    if (path && !path.split("/").slice(1).some(clutter)) formData.append("folder", file, path);
  }
});

form?.addEventListener("submit", () => {
  form.querySelector("[role=status]").textContent = "Reading them, one by one. Keep this page open.";
});
