"""What the tagger sees of each token."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sabia.common.text import fold, without_quotes
from sabia.language.encoder import Pieces
from sabia.v1.understanding_pb2 import Entity, Parse
from sabia_intent.arrays import Floats, unit

MAX_TOKENS = 100
_TOKEN = re.compile(r"\d+|[^\W\d_]+|\S")
_REPEATS = re.compile(r"(.)\1+")
_NUMBERS = ("number", "count", "money", "age")
_OWN_VECTOR, _NEIGHBOURS_VECTOR = 4, 3


class Token(NamedTuple):
    start: int
    end: int
    word: str
    shape: str
    entity: Entity | None


def tokens_of(text: str, parse: Parse) -> list[Token]:
    """Only the grammar's own entities count, since training knows no app."""
    entities = [(each.start, each.end, each) for each in parse.entities if not (each.slots or each.kind == "email")]
    hidden = without_quotes(text.replace('"', "'").replace("“", "'").replace("«", "'"))
    tokens = []
    for found in _TOKEN.finditer(hidden):
        written, (start, end) = found[0], found.span()
        word = "9" * min(len(written), 7) if written.isdigit() else fold(written)
        around = [each for first, last, each in entities if first <= start < last]
        tokens.append(Token(start, end, word, _shape(written), around[0] if around else None))
        if len(tokens) == MAX_TOKENS:
            break
    return tokens


def _shape(written: str) -> str:
    if written.isdigit():
        return "9"
    if written.isascii() and written.islower():
        return "x"
    shape = "".join("9" if c.isdigit() else "X" if c.isupper() else "x" if c.isalpha() else c for c in written)
    return _REPEATS.sub(r"\1", shape)


def features_of(tokens: Sequence[Token]) -> list[list[str]]:
    words = ["^", "^", *(token.word for token in tokens), "$", "$"]
    shapes = ["^", *(token.shape for token in tokens), "$"]
    tags = ["^", *(_tag(tokens, index) for index in range(len(tokens))), "$"]
    around = around_entities(tokens)
    features = []
    for index, token in enumerate(tokens):
        before2, before, word, after, after2 = words[index : index + 5]
        (shape_before, shape, shape_after), (tag_before, tag, tag_after) = shapes[index : index + 3], tags[index:][:3]
        own = ["bias", f"w={word}", f"start={word[:3]}", f"end={word[-3:]}", f"end2={word[-2:]}"]
        own += [f"w-1={before}", f"w-2={before2}", f"w+1={after}", f"w+2={after2}"]
        own += [f"w-2-1={before2} {before}", f"w-1+0={before} {word}", f"w+0+1={word} {after}"]
        own += [f"s={shape}", f"s-1={shape_before}", f"s+1={shape_after}"]
        own += [f"s-1+0={shape_before} {shape}", f"s+0+1={shape} {shape_after}"]
        own += [f"e={tag}", f"kind={tag[:-1]}", f"e-1={tag_before} {tag}", f"e+1={tag} {tag_after}"]
        own += [f"e,w-1={tag} {before}", f"e,w+1={tag} {after}", f"e,w={tag[:-1]} {word}"]
        if index and tokens[index - 1].end == token.start:
            own.append("glued")
        if token.entity and tag.endswith("B"):
            own += around[token.entity.start]
        features.append(own)
    return features


def asked_features(tokens: Sequence[Token], asked: Sequence[str]) -> list[list[str]]:
    """Kept apart from the rest, since a message is tagged once for each slot that may have been asked for."""
    length = min(len(tokens), 4)
    return [
        [
            f"asked={slot}{more}"
            for slot in asked or [""]
            for more in ("", f" s={token.shape}", f" e={_tag(tokens, index)}", f" at={min(index, 2)}/{length}")
        ]
        for index, token in enumerate(tokens)
    ]


def role_features(entity: Entity, around: Sequence[str], intent: str, asked: Sequence[str]) -> list[str]:
    """A name given several times counts that much more, as what the parser knows of a value should."""
    group = group_of(entity)
    known = [f"{group} per={entity.per}", f"{group} until={entity.deadline}", f"{group} asked={' '.join(asked)}"]
    known += [
        f"{entity.kind} size={_telling_size(entity)}",
        f"{group} digits={any(each.isdigit() for each in entity.text)}",
    ]
    by_intent = [
        f"{intent} {name}" for name in (group, *(name for name in around if "larger" in name or "per=" in name))
    ]
    return [*around, *known * 3, *(by_intent * 2 if intent else ())]


def word_vectors(tokens: Sequence[Token], pieces: Pieces) -> Floats:
    """The mean of each token's pieces. One past the encoder's limit has zeros."""
    starts, ends = np.array(pieces.offsets).T
    spans = np.array([(token.start, token.end) for token in tokens])
    inside = ((spans[:, :1] < ends) & (starts < spans[:, 1:])).astype(np.float32)
    return np.asarray(inside @ pieces.middle / np.maximum(inside.sum(axis=1, keepdims=True), 1), dtype=np.float32)


def in_context(vectors: Floats, centre: Floats) -> Floats:
    """Each token's vector, beside those of the tokens before and after it."""
    own = unit(vectors - centre) * vectors.any(axis=1, keepdims=True)
    padded = np.pad(own, ((1, 1), (0, 0))) * _NEIGHBOURS_VECTOR
    return np.hstack([own * _OWN_VECTOR, padded[:-2], padded[2:]])


def _tag(tokens: Sequence[Token], index: int) -> str:
    entity = tokens[index].entity
    if entity is None:
        return "-"
    return _kind(entity) + ("I" if index and tokens[index - 1].entity is entity else "B")


def _kind(entity: Entity) -> str:
    """Training parses with no tree, and so seldom tells a count from a bare number."""
    return "number" if entity.kind == "count" else entity.kind


def around_entities(tokens: Sequence[Token]) -> dict[int, list[str]]:
    """A value's role shows in the words around the whole of it, with every other value taken as one word."""
    units: list[tuple[str, Entity | None]] = []
    for token in tokens:
        if token.entity is None:
            units.append((token.word, None))
        elif not units or units[-1][1] is not token.entity:
            units.append((f"<{group_of(token.entity)}>", token.entity))
    words = [word for word, _ in units]
    around = {}
    for index, (name, entity) in enumerate(units):
        if entity is None:
            continue
        before, after = ["^", "^", "^", *words[:index]][::-1], [*words[index + 1 :], "$", "$", "$"]
        rivals = [other for _, other in units if other and group_of(other) == group_of(entity)]
        own = [f"-{n}={before[n]}" for n in range(3)] + [f"+{n}={after[n]}" for n in range(3)]
        own += [f"--={before[1]} {before[0]}", f"++={after[0]} {after[1]}", f"-+={before[0]} {after[0]}"]
        own += [f"<{word[:5]}" for word in _within_clause(before)] + [f">{word[:5]}" for word in _within_clause(after)]
        own += [f"per={entity.per}", f"until={entity.deadline}", f"size={_telling_size(entity)}"]
        own += [f"{rivals.index(entity)} of {len(rivals)}", f"larger={sum(_size(o) > _size(entity) for o in rivals)}"]
        own += [f"first={words[0]}", f"others per={any(other.per for other in rivals if other is not entity)}"]
        around[entity.start] = [f"{name}{feature}" for feature in own]
    return around


def _within_clause(words: Sequence[str]) -> list[str]:
    stop = next((n for n, word in enumerate(words[:7]) if word in (".", ",", "?", "!", ";", "<number>")), 7)
    return list(dict.fromkeys(words[:stop]))


def group_of(entity: Entity) -> str:
    return "number" if entity.kind in _NUMBERS else "date" if entity.kind == "year" else entity.kind


def _telling_size(entity: Entity) -> int:
    """A bare 30 may be an age. A sum of money has the same role whether it is small or large."""
    return 0 if entity.kind == "money" else _size(entity)


def _size(entity: Entity) -> int:
    """The number of digits, or for a percentage, of quarters."""
    if entity.kind == "percent" and entity.value:
        return int(min(max(float(entity.value), 0), 100) // 25)
    return len(entity.value.partition(".")[0]) if entity.kind in _NUMBERS else 0
