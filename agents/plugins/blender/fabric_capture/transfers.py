"""The operators that have read or written a file.

One that is run from the file browser is not in Blender's list. Its arguments are kept for the next time, though, and are replaced
whenever it finishes. So a mark is left among them, and an operator whose mark is gone has run.
"""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from .channel import Json
from .operators import manager

MARK = "fabric_seen"
SAVE_AS = "wm.save_as_mainfile"
RECOVER = ("wm.recover_auto_save", "wm.recover_last_session")
# These options say where, or arrange the dialog, or matter only with another. The format is told by the file's name.
INCIDENTAL = {
    *("filepath", "directory", "files", "check_existing", "ui_tab", "will_save_settings", "loglevel", "export_loglevel"),
    *("export_format", "start_frame", "end_frame", "use_image_search"),
}


@dataclass
class Transfer:
    """One run of an operator that reads or writes a file."""

    operator: str
    path: Path
    several: bool
    options: Json
    # Those that are not as in a new Blender.
    altered: set[str]
    # A time before it ran.
    since: float

    @property
    def inward(self) -> bool:
        return "import" in self.operator or self.operator in ("wm.append", "wm.link", *RECOVER)


class Transfers:
    def __init__(self) -> None:
        self.names = [SAVE_AS, "wm.append", "wm.link", *RECOVER]
        for module in dir(bpy.ops):
            if module == "wm" or module.startswith(("export_", "import_")):
                self.names += [
                    f"{module}.{name}" for name in dir(getattr(bpy.ops, module)) if module != "wm" or name.endswith(("_export", "_import"))
                ]
        self.looked = time.time()
        self.mark()

    def mark(self) -> list[tuple[str, Any]]:
        """Returns the operators that have run, with their arguments."""
        ran = []
        for name in self.names:
            last: Any = manager().operator_properties_last(name)  # which is None once its add-on is disabled
            if last is not None and MARK not in last:
                if last.keys():  # opening a file empties them all
                    ran.append((name, last))
                last[MARK] = True
        return ran

    def take(self) -> list[Transfer]:
        since, self.looked = self.looked, time.time()
        return [describe(name, last, since) for name, last in self.mark() if name != SAVE_AS or last.copy]  # a handler sees other saves


def describe(operator: str, last: Any, since: float) -> Transfer:
    options, altered = {}, set()
    for p in last.bl_rna.properties:
        if p.type in ("POINTER", "COLLECTION") or p.is_hidden or p.identifier in INCIDENTAL:
            continue
        value = getattr(last, p.identifier)
        if getattr(p, "is_array", False):
            value, default = value[:], p.default_array[:]
        else:
            default = p.default_flag if p.is_enum_flag else p.default
        options[p.identifier] = value
        if value != default and last.is_property_set(p.identifier, ghost=False):
            altered.add(p.identifier)
    chosen = [file.name for file in getattr(last, "files", ())]
    path = getattr(last, "filepath", "") or getattr(last, "directory", "") + "".join(chosen[:1])
    return Transfer(operator, Path(bpy.path.abspath(path)).absolute() if path else Path(), len(chosen) > 1, options, altered, since)
