"""The mailbox that is shared with the recorder. api/observe/envelope.go gives the protocol."""

import hashlib
import hmac
import json
import os
import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).parent
BEAT_SECONDS = 2


def find_mailbox() -> Path | None:
    """Is None if the add-on was copied here, and not installed."""
    try:
        return Path(os.fsdecode((HERE / ".mailbox").read_bytes()))
    except OSError:
        return None


def build() -> str:
    """Is the digest that observe.Build gives for this folder."""
    files = {
        name.as_posix(): HERE / name
        for name in (path.relative_to(HERE) for path in HERE.rglob("*") if path.is_file())
        if not any(part.startswith(".") or part == "__pycache__" or part.endswith(".meta") for part in name.parts)
    }
    listing = "".join(f"{hashlib.sha256(files[name].read_bytes()).hexdigest()}  {name}\n" for name in sorted(files))
    return "sha256:" + hashlib.sha256(os.fsencode(listing)).hexdigest()


@dataclass(frozen=True)
class Session:
    mailbox: Path
    recording: str
    key: str = field(repr=False)
    closing: bool = field(compare=False)


def find_session(mailbox: Path) -> Session | None:
    """Returns the recorder's invitation, if there is one and it is still good."""
    try:
        found = json.loads((mailbox / "session.json").read_bytes())
        if found["application"] == "blender" and found["expires"] > time.time():
            return Session(mailbox, str(found["recording"]), str(found["key"]), bool(found.get("closing")))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None


class Channel:
    """Numbers and signs messages. One that cannot be written still takes its number, so that the recorder sees the loss."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.name = secrets.token_hex(16)
        self.sequence = 0
        self.spoke = time.monotonic()

    def say(self, kind: str, **members: Any) -> None:
        self.sequence, self.spoke = self.sequence + 1, time.monotonic()
        head = {"recording": self.session.recording, "channel": self.name, "sequence": self.sequence, "kind": kind}
        message = json.dumps(head | members, separators=(",", ":"), allow_nan=False).encode()
        mac = hmac.digest(self.session.key.encode(), message, "sha256").hex().encode()
        with open(self.session.mailbox / f"{self.name}.jsonl", "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(mac + b" " + message + b"\n")

    def beat(self) -> None:
        if time.monotonic() - self.spoke >= BEAT_SECONDS:
            self.say("beat")
