"""Saves, exports and imports, as changes."""

import os
import re
from pathlib import Path
from typing import Any

import bpy

from .change import Change, outcome
from .channel import Json
from .transfers import RECOVER, SAVE_AS, Transfer

# Some file systems keep a file's time to two seconds.
CLOCK_SLACK = 2

EXPORTS = {"export_scene.gltf": "glb", "export_scene.fbx": "fbx", "wm.obj_export": "obj"}
IMPORTS = {"import_scene.gltf": "glb", "import_scene.fbx": "fbx", "wm.fbx_import": "fbx", "wm.obj_import": "obj"}
# How each format starts. A .blend may be compressed with zstd or gzip.
STARTS = {
    "blend": re.compile(rb"BLENDER|\x28\xb5\x2f\xfd|\x1f\x8b"),
    "glb": re.compile(rb"glTF"),
    "fbx": re.compile(rb"Kaydara FBX Binary"),
    "obj": re.compile(rb"(\xef\xbb\xbf)?\s*(#|mtllib|[ogv]\s)"),
}
# The contract's.
OBJ_NAME = re.compile(r'(?!\.)[^\x00-\x20\x7f/\\:*?"<>|#]{1,100}')


def assets() -> str:
    """Returns the folder that holds all the files which the scene refers to by a relative path, or nothing if there are none."""
    paths = [path for path in bpy.utils.blend_paths(local=True) if path.startswith("//")]
    folders = [os.path.normpath(Path(bpy.path.abspath(path)).parent) for path in paths]
    return os.path.commonpath(folders) if folders and bpy.data.filepath else ""


def starts_as(path: Path, kind: str) -> bool:
    try:
        with path.open("rb") as file:
            return bool(STARTS[kind].match(file.read(256)))
    except OSError:
        return False


def written(verb: str, subject: Json, path: Path, kind: str, since: float) -> Change:
    """What was at the path before is not known, since Blender names it only afterwards."""
    status = path.stat() if path.is_file() else None
    size = status.st_size if status and status.st_mtime >= since - CLOCK_SLACK else 0
    after = {"written": True, "bytes": size} if size else {"written": False}
    change = Change(verb, subject, {}, {"written": False}, after, outcome(size > 0 and starts_as(path, kind)), writes={"dest": str(path)})
    if path.suffix.lower() != "." + kind:
        change.check, change.unsupported = "", f"the file is not a .{kind}, which is all that blender.{verb} writes"
    return change


def exported(subject: Json, transfer: Transfer) -> Change:
    if transfer.operator == SAVE_AS:
        return written("scene.save", subject, transfer.path, "blend", transfer.since)
    if not (kind := EXPORTS.get(transfer.operator)):
        return Change(
            "model.export", subject, unsupported=f"it was exported with {transfer.operator}; export a GLB, an FBX or a Wavefront OBJ"
        )
    change = written(f"{kind}.export", subject, transfer.path, kind, transfer.since)
    if kind == "obj":
        change.arguments, change.writes = {"name": transfer.path.stem}, {"folder": str(transfer.path.parent)}
        if not OBJ_NAME.fullmatch(transfer.path.stem):
            change.unsupported = "the file's name has a space or a sign that blender.obj.export does not take"
    if differing := departures(kind, transfer):
        change.unsupported = f"blender.{kind}.export would give another result, because of the options {listed(differing)}"
    return change


def departures(kind: str, transfer: Transfer) -> set[str]:
    """Names the options that make an export other than the provider's. Those that the provider sets count only where they show."""
    layer: Any = bpy.context.view_layer
    scene: Any = bpy.context.scene
    visible = [ob for ob in layer.objects if ob.visible_get()]
    unseen = [ob for ob in scene.objects if not ob.visible_get() and (kind == "fbx" or ob.type not in ("LIGHT", "CAMERA"))]
    modified = any(m.type != "ARMATURE" and m.show_viewport for ob in visible for m in ob.modifiers)
    materials = {slot.material for ob in visible for slot in ob.material_slots if slot.material and slot.material.node_tree}
    textured = any(getattr(node, "image", None) for material in materials for node in material.node_tree.nodes)
    # Each option has the value that gives the provider's result, and whether this scene depends on it.
    provider: dict[str, dict[str, tuple[object, object]]] = {
        "glb": {"use_visible": (True, unseen), "use_active_scene": (True, len(bpy.data.scenes) > 1), "export_apply": (True, modified)},
        "fbx": {
            "use_visible": (True, unseen),
            "path_mode": ("COPY", textured),
            "embed_textures": (True, textured),
            "add_leaf_bones": (False, any(ob.type == "ARMATURE" for ob in visible)),
        },
        "obj": {"path_mode": ("COPY", textured)},
    }
    differing = {name for name, (value, shows) in provider[kind].items() if shows and transfer.options.get(name) != value}
    if kind == "obj" and any(not ob.hide_get() and not ob.hide_viewport for ob in unseen):
        differing.add("that export hidden collections")
    return differing | (transfer.altered - provider[kind].keys())


def listed(names: set[str]) -> str:
    return ", ".join(sorted(names))[:300]


def imported(subject: Json, transfer: Transfer, before: int, added: list[str]) -> Change:
    if transfer.operator in RECOVER:
        return Change("scene.edit", subject, unsupported="it was recovered, and may differ from its file; save it and open it again")
    kind = IMPORTS.get(transfer.operator)
    if not kind or transfer.path.suffix.lower() != "." + kind or transfer.several:
        return Change("model.import", subject, unsupported=f"{transfer.operator} brought in something other than one GLB, FBX or OBJ")
    now = len(bpy.data.objects)
    check = outcome(now > before and starts_as(transfer.path, kind))
    change = Change("model.import", subject, {}, {"objects": before}, {"objects": now}, check, reads={"model": str(transfer.path)})
    if any(re.search(r"\.\d{3,}$", name) for name in added):
        change.arguments, change.deduced = {"allow_renaming": True}, ["allow_renaming"]
    if transfer.altered:
        change.unsupported = f"blender.model.import would give another result, because of the options {listed(transfer.altered)}"
    return change
