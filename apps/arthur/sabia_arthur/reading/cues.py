"""Other words for what a cue names, and what it cannot mean. The lists are model-written."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sabia.sdk import words

_PETS = ("dog puppy pup", "cat kitten", "horse pony", "bird parrot", "rabbit bunny", "hamster")
_COMPANIONS = (
    "dad father",
    "mom mum mother",
    "grandma granny grandmother",
    "grandpa granddad grandfather",
    "brother",
    "sister",
    "son",
    "daughter",
    "wife",
    "husband",
    "uncle",
    "aunt",
    "cousin",
    *_PETS,
)
_BREEDS = {
    "dog": "beagle labrador lab retriever poodle terrier spaniel collie dachshund pug bulldog husky greyhound whippet "
    "basset boxer setter pointer lurcher schnauzer doberman cockapoo labradoodle corgi "
    "chihuahua rottweiler shepherd dalmatian mutt",
    "cat": "tabby siamese persian ragdoll calico tortoiseshell moggy",
    "bird": "budgie cockatiel canary parakeet",
}
_VEHICLES = ("car", "bike bicycle", "motorbike motorcycle bike", "boat", "truck van")
_KINDS = [
    re.compile(rf"\b(?:{'|'.join(kind.split())})\b", re.IGNORECASE)
    for kind in (
        "january february march april (?-i:May) june july august september october november december",
        "monday tuesday wednesday thursday friday saturday sunday",
        "spring summer autumn winter",
        r"\d+",
        " ".join(_COMPANIONS),
        " ".join(_VEHICLES),
        " ".join(_BREEDS.values()).replace("basset", r"basset(?:\shound)?"),
    )
]
_FIELDS = {
    "health medical illness condition": "diagnosed diagnosis diabetes asthma cancer allergic allergy surgery operation "
    "hospital pregnant depression arthritis migraine medication insulin injured ill sick",
    "family relative": " ".join(_COMPANIONS[: -len(_PETS)]),
    "holiday vacation trip travel": "sailing camping cruise skiing hiking abroad visited flew",
}
_NAME = r"[A-Z]\w+(?: [A-Z]\w+)*"
_OTHERS = (
    "buy purchase",
    "argue fight quarrel",
    "trip holiday vacation",
    "film movie",
    "flat apartment",
    "gift present",
    "ill sick",
)


def with_synonyms(cue: str) -> list[str]:
    """The cue again, with each other word for the first thing in it that has some."""
    for synonyms in map(str.split, (*_COMPANIONS, *_VEHICLES, *_OTHERS)):
        if len(synonyms) > 1 and (said := re.search(rf"\b(?:{'|'.join(synonyms)})\b", cue, re.IGNORECASE)):
            return [cue.replace(said[0], other) for other in synonyms if other != said[0].lower()]
    return []


def is_of_another(cue: str, episode: str) -> bool:
    """The death of a dog is no answer to "when did my mother die?", however close the words are."""
    for family in (_COMPANIONS, _VEHICLES):
        sought, told = _named(family, cue), _named(family, episode)
        if sought and told and not sought & told:
            return True
    return False


def kind_of(word: str) -> str:
    """The animal, for a breed. The encoder hardly knows that a tabby is a cat."""
    return next((kind for kind, breeds in _BREEDS.items() if word.lower().removesuffix("s") in breeds.split()), word)


def with_kinds(said: Sequence[str]) -> list[str]:
    """The words, and more general ones for them: "pet" for a beagle, and "health" for asthma."""
    typed = {word.lower() for word in said}
    fields = [each for field, own in _FIELDS.items() if typed & {*own.split()} for each in field.split()]
    return [*map(kind_of, said), *fields, *(["pet"] if _named(_PETS, " ".join(said)) else ())]


def rivals_of(word: str) -> list[str]:
    """The other kinds of pet, or of vehicle: a beagle is like a cat, but more like a dog."""
    family = next((family for family in (_PETS, _VEHICLES) if _named(family, word)), ())
    return [kind.split()[0] for kind in family if not _named((kind,), word)]


def counterpart(right: str, episode: str) -> str:
    """The one word of the episode that is of the same kind as `right`: a month for a month, a name for a name."""
    for kind in _KINDS:
        if kind.fullmatch(right):
            found = set(kind.findall(episode))
            return found.pop() if len(found) == 1 else ""
        episode = kind.sub("_", episode)
    names = set(re.findall(rf"(?<=[\w,] ){_NAME}", episode))
    return names.pop() if len(names) == 1 and re.fullmatch(_NAME, right) else ""


def swap_in(message: str, episode: str) -> tuple[str, str] | None:
    """A word of the episode, and the one other of its kind that the message gives, if there is just one such pair."""
    pairs = []
    for kind in _KINDS:
        old = {each.lower() for each in kind.findall(episode)}
        new = {each for each in kind.findall(message) if each.lower() not in old}
        pairs += [(old.pop(), new.pop())] if len(old) == len(new) == 1 else []
    return pairs[0] if len(pairs) == 1 else None


def _named(family: tuple[str, ...], text: str) -> set[str]:
    said = {kind_of(word).removesuffix("s") for word in words(text)}
    return {synonyms for synonyms in family if said & set(synonyms.split())}
