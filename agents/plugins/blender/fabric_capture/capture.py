"""Decides when an action is over, and the scene is to be compared.

Blender says that data changed at each step of a drag, and nothing when one is cancelled. So such news only marks the data as stale.
It is read once an operator has finished, a field has been let go, a step has been undone, or a file has been read or written.
"""

import itertools
import time
from pathlib import Path
from typing import Any

import bpy

from . import files, operators
from .change import Cause, Change
from .channel import Channel, Session, build
from .document import Document
from .fingerprint import key
from .transfers import Transfers

# With more blocks than this in one update, all are taken to be stale, so that a drag of many objects is not slowed.
MAX_UPDATES = 500


class Capture:
    """One channel's worth of observing."""

    def __init__(self, session: Session) -> None:
        self.channel = Channel(session)
        self.channel.say("hello", build=build(), version=bpy.app.version_string)
        self.saving: tuple[float, str, int] | None = None
        self.open(unsaved=bpy.data.is_dirty)

    def open(self, unsaved: bool) -> None:
        self.history, self.transfers = operators.History(), Transfers()
        self.document, self.cause = Document(self.channel, unsaved), Cause()

    def on_update(self, graph: Any) -> None:
        """Blender evaluates the scene before a drag moves anything, so an operator that is new here has left it just so."""
        updated = [update.id.original for update in itertools.islice(graph.updates, MAX_UPDATES + 1)]
        self.document.all_stale |= len(updated) > MAX_UPDATES
        self.document.stale.update(map(key, updated))
        self.cause.touched |= any(not isinstance(block, bpy.types.Scene) for block in updated)
        self.look()

    def on_tick(self) -> None:
        if self.gather() or self.cause.typed or self.cause.undone:
            settle()
            self.look()
        if (self.cause.typed or self.cause.undone) and (self.cause.typed == {"name"} or not operators.field_in_use()):
            self.compare()
        self.cause.touched = False
        self.channel.beat()

    def on_typed(self, what: str) -> None:
        self.cause.typed.add(what)

    def on_undo(self) -> None:
        self.cause.undone = True

    def before_save(self) -> None:
        self.finish()
        self.saving = time.time(), *stamp()

    def on_save(self) -> None:
        saving, self.saving = self.saving, None
        if saving and saving[1:] != stamp():  # it is the same after saving a copy, or the start-up file
            self.document.report(files.written("scene.save", self.document.whole(), Path(bpy.data.filepath), "blend", saving[0]))

    def finish(self, interrupted: bool = False) -> None:
        """Reports all that is pending."""
        settle()
        self.look()
        if self.cause.typed or self.cause.undone:
            self.compare()
        self.cause.final, self.cause.interrupted = True, interrupted
        self.compare()

    def gather(self) -> bool:
        self.cause.operators += self.history.take()
        self.cause.transfers += self.transfers.take()
        return bool(self.cause.operators or self.cause.transfers)

    def look(self) -> None:
        if self.gather():
            self.compare()

    def compare(self) -> None:
        cause, self.cause = self.cause, Cause()
        exports = [transfer for transfer in cause.transfers if not transfer.inward]
        # An exporter evaluates the scene, so an operator that came before it has been seen already.
        export_first = any(not operator.fits(*operators.HARMLESS) for operator in cause.operators)
        cause.final |= bool(exports)
        if not export_first:
            self.document.compare(cause)
        for transfer in exports:
            self.document.report(files.exported(self.document.whole(), transfer))
        if export_first:
            self.document.compare(cause)

    def fail(self, error: Exception) -> None:
        """Makes a fault in the add-on a gap in the recording. The error's own words may quote the scene, and are left out."""
        cause = f"the add-on failed ({type(error).__name__}) and may have missed an edit; Blender's console has the details"
        self.cause = Cause()
        self.document.report(Change("scene.edit", self.document.whole(), unsupported=cause))


def settle() -> None:
    """Has Blender evaluate now what it was about to. That calls on_update, if anything changed."""
    if not operators.manager().is_interface_locked:
        bpy.context.evaluated_depsgraph_get()


def stamp() -> tuple[str, int]:
    path = Path(bpy.data.filepath)
    return bpy.data.filepath, path.stat().st_mtime_ns if path.is_file() else 0
