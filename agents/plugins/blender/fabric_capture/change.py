"""What is said of one edit, and what is known of its cause."""

from dataclasses import dataclass, field

from .channel import Json
from .operators import Operator
from .transfers import Transfer


@dataclass
class Change:
    """Has the members of an observe.Message. With `unsupported`, it is no step but a gap."""

    verb: str
    subject: Json
    arguments: Json | None = None
    before: Json | None = None
    after: Json | None = None
    check: str = ""
    deduced: list[str] = field(default_factory=list)
    reads: dict[str, str] = field(default_factory=dict)
    writes: dict[str, str] = field(default_factory=dict)
    unsupported: str = ""

    def members(self) -> Json:
        return {name: value for name, value in vars(self).items() if value not in (None, "", [])}


def outcome(holds: bool) -> str:
    return "passed" if holds else "mismatch"


@dataclass
class Cause:
    """All that has happened since the scene was last compared."""

    operators: list[Operator] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    # Which of "name", "pose" and "surface" were set in a panel.
    typed: set[str] = field(default_factory=set)
    undone: bool = False
    # Whether Blender has just evaluated some data again.
    touched: bool = False
    # Whether the scene is about to be written or left, so that nothing may wait and everything is read.
    final: bool = False
    # Whether the recording ended, perhaps in the middle of a drag.
    interrupted: bool = False

    @property
    def imports(self) -> list[Transfer]:
        return [transfer for transfer in self.transfers if transfer.inward]

    @property
    def settled(self) -> bool:
        """Whether no drag in the viewport can be under way. Nothing announces one."""
        return bool(self.operators or self.transfers) or self.undone or self.final

    def operator(self, *patterns: str) -> Operator | None:
        """Returns the operator that fits one of the patterns, if only one does."""
        fitting = [operator for operator in self.operators if operator.fits(*patterns)]
        return fitting[0] if len(fitting) == 1 and not self.undone else None
