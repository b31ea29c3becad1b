"""Groups messages that say much the same."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from sabia.store.stems import stems_of

_ALIKE = 0.6
_CHARACTERS_READ = 400
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def alike(texts: Sequence[str], language: str) -> list[list[int]]:
    """The texts' positions, in groups. A text joins the first text with which it shares most of their words.

    Case, accents, endings and the values of numbers make no difference.
    """
    groups: list[list[int]] = []
    sizes: list[int] = []
    groups_with: dict[str, list[int]] = defaultdict(list)
    for position, text in enumerate(texts):
        stems = stems_of(_NUMBER.sub("0", text[:_CHARACTERS_READ]), language) or [text]
        shared = Counter(group for stem in stems for group in groups_with[stem])
        likeness = {group: count / (sizes[group] + len(stems) - count) for group, count in shared.items()}
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and likeness[best] >= _ALIKE:
            groups[best].append(position)
            continue
        for stem in stems:
            groups_with[stem].append(len(groups))
        groups.append([position])
        sizes.append(len(stems))
    return groups
