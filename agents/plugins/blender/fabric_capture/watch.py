"""Looks for a session, and connects a capture to Blender for as long as there is one."""

import contextlib
import threading
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import bpy

from .capture import Capture
from .channel import Session, find_mailbox, find_session

IDLE_SECONDS = 0.5
# Shorter than it takes to leave a field and start a drag.
TICK_SECONDS = 0.1

# The properties whose setting is announced, by what they are part of. A drag in the viewport announces none.
TYPED = {
    "name": [("Object", "name"), ("Material", "name")],
    "pose": [
        ("Object", name)
        for name in ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale", "dimensions", "matrix_world")
    ],
    "surface": [
        *(("Object", "active_material"), ("MaterialSlot", "material"), ("ShaderNodeTexImage", "image")),
        *(("NodeSocketColor", "default_value"), ("NodeSocketFloatFactor", "default_value")),
    ],
}


class Watch:
    def __init__(self) -> None:
        self.mailbox = find_mailbox()
        self.session: Session | None = None
        self.capture: Capture | None = None
        self.handlers: list[tuple[Any, Callable[..., None]]] = []

    def tick(self) -> float:
        with self.guarded():
            session = find_session(self.mailbox) if self.mailbox else None
            if session != self.session:  # if it was withdrawn, nothing more is said
                self.disconnect()
                self.session = session
                if session and not session.closing:
                    self.connect(session)
            elif session and session.closing:
                self.close()
            elif self.capture:
                self.capture.on_tick()
        return TICK_SECONDS if self.capture else IDLE_SECONDS

    def connect(self, session: Session) -> None:
        capture = self.capture = Capture(session)

        def reopen() -> None:
            self.subscribe(capture)  # a new file has none of the old one's subscriptions
            capture.open(unsaved=False)  # whatever Blender still says of the last

        self.subscribe(capture)
        self.handle("depsgraph_update_post", capture.on_update, given=slice(1, 2))
        self.handle("undo_pre", capture.look)
        self.handle("undo_post", capture.on_undo)
        self.handle("redo_post", capture.on_undo)
        self.handle("save_pre", capture.before_save)
        self.handle("save_post", capture.on_save)
        self.handle("load_pre", capture.finish)
        self.handle("load_post", reopen)

    def handle(self, event: str, act: Callable[..., None], given: slice = slice(0)) -> None:
        def handler(first: Any, second: Any) -> None:
            if threading.current_thread() is threading.main_thread():  # a render has its own, and edits nothing
                with self.guarded():
                    act(*(first, second)[given])

        handlers = getattr(bpy.app.handlers, event)
        handlers.append(bpy.app.handlers.persistent(handler))
        self.handlers.append((handlers, handler))

    def subscribe(self, capture: Capture) -> None:
        def notify(what: str) -> None:
            capture.on_typed(what)

        bpy.msgbus.clear_by_owner(self)
        for what, properties in TYPED.items():
            for owner, name in properties:
                bpy.msgbus.subscribe_rna(key=(getattr(bpy.types, owner), name), owner=self, args=(what,), notify=notify)

    def close(self) -> None:
        if capture := self.capture:
            with self.guarded():
                capture.finish(interrupted=True)
            self.disconnect()
            capture.channel.say("bye")

    def disconnect(self) -> None:
        self.capture = None
        bpy.msgbus.clear_by_owner(self)
        while self.handlers:
            handlers, handler = self.handlers.pop()
            if handler in handlers:
                handlers.remove(handler)

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Keeps a fault from reaching Blender. If it cannot even be reported, capture ends, and the recorder misses its beats."""
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            try:
                if self.capture:
                    self.capture.fail(error)
            except Exception:
                self.disconnect()


watch = Watch()
# Blender knows a timer by its identity, and a bound method is another object each time.
tick = watch.tick


def register() -> None:
    bpy.app.timers.register(tick, persistent=True)


def unregister() -> None:
    """Is also called when Blender quits."""
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    with watch.guarded():
        watch.close()
    watch.session = None
