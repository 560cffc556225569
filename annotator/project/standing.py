"""The decisions that stand, held in memory and kept up by reading on in the log."""

from dataclasses import dataclass, field

from annotator.project.decisions import EVENTS, WITHDRAWAL, Decision, changes_after
from annotator.project.file import Project


@dataclass
class Standing:
    last: int = 0  # the event up to which the log has been read
    is_current: bool = False  # the last page read was the log's last
    decisions: dict[int, dict[int, Decision]] = field(default_factory=dict)  # by target and annotator

    def read_on(self, project: Project, most: int | None = None) -> set[int] | None:
        """Take in a page of the log, and give the targets that changed; or None if over `most` wait."""
        changes = changes_after(project, self.last)
        if most is not None and len(changes) > most:
            return None
        self.is_current = len(changes) < EVENTS
        for event, (_, target, who, decision) in changes:
            standing = self.of(target) | {who: decision}  # a new one, as copies share the old
            if decision == WITHDRAWAL:
                del standing[who]
            self.last, self.decisions[target] = event, standing
        return {change.target_id for _, change in changes}

    def of(self, target: int) -> dict[int, Decision]:
        return self.decisions.get(target, {})

    def copy(self) -> "Standing":
        return Standing(self.last, self.is_current, dict(self.decisions))
