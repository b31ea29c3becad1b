"""The word lists of each language, in lower case and without accents. Any other language is matched word for word."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Vocabulary:
    stemmer: str = ""
    stop_words: frozenset[str] = frozenset()
    chatter: frozenset[str] = frozenset()
    """Words of small talk, which make neither an episode nor a topic."""
    first_person: re.Pattern[str] = re.compile("(?!)")
    irregular: Mapping[str, str] = field(default_factory=dict)
    """Forms that a stemmer cannot bring together."""
    months: tuple[str, ...] = ()
    before_month: str = ""
    """A pattern for the words after which a month's name is surely a month."""
    past: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    """Phrases for a past period, with its unit and how many of them ago. The first that is found counts."""


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _forms(text: str) -> dict[str, str]:
    groups = (group.split("/") for group in text.split())
    return {form: base for base, *forms in groups for form in forms}


_ENGLISH = Vocabulary(
    stemmer="english",
    stop_words=frozenset(
        _list("""
        i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
        it its itself they them their theirs themselves a an the this that these those some any each every all both
        other another such own same am is are was were be been being have has had having do does did doing done
        will would shall should can could might must going gonna what which who whom whose when where why how
        and or but nor so if because as than then while though although of at by for with about to from in into on
        onto off out over under up down through during before after between again there here not no yes very too
        just also only really quite more most much many ever oh ok okay yeah hey hi hello please
        """)
    ),
    chatter=frozenset(
        _list("""
        think guess know see mean agree hope wish bet suppose understand like want need say tell ask let get got
        good great fine nice well cool awesome amazing glad sure sorry right thanks thank appreciate totally
        thing things something anything nothing lot bit now today still feel sounds looks wow bye later talk
        remember recall told said talked mention mentioned happen happened
        """)
    ),
    first_person=re.compile("i|my|we|our"),
    irregular=_forms("""
        become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
        choose/chose/chosen come/came draw/drew/drawn drink/drank drive/drove/driven eat/ate/eaten fall/fell/fallen
        feel/felt fight/fought find/found fly/flew/flown forget/forgot/forgotten get/got/gotten give/gave/given
        go/went/gone/goes grow/grew/grown hear/heard hold/held keep/kept know/knew/known learn/learnt lose/lost
        make/made meet/met pay/paid ride/rode/ridden run/ran say/said see/saw/seen sell/sold send/sent
        sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent steal/stole/stolen swim/swam take/took/taken
        teach/taught tell/told think/thought throw/threw/thrown wear/wore/worn win/won write/wrote/written
        child/children man/men woman/women foot/feet tooth/teeth mouse/mice wife/wives
        """),
    months=_list("january february march april may june july august september october november december"),
    before_month="in|during|last|since|early|mid|late|end of|beginning of|week of",
    past={
        "day before yesterday": ("day", 2),
        "yesterday|last night": ("day", 1),
        "today|this morning": ("day", 0),
        "this week": ("week", 0),
        "last week(?:end)?(?! of)": ("week", 1),
        "last month(?! of)": ("month", 1),
        "last year(?! of)": ("year", 1),
    },
)

_PORTUGUESE = Vocabulary(
    stemmer="portuguese",
    stop_words=frozenset(
        _list("""
        eu me mim comigo meu minha meus minhas nos nosso nossa nossos nossas tu te teu tua voce voces ele ela eles
        elas lhe se seu sua seus suas dele dela o a os as um uma uns umas este esta isto esse essa isso aquele aquela
        aquilo algum alguma todo toda todos todas outro outra sou e somos sao era eram foi fui foram ser estou estamos
        estao estava estar tenho tem temos tinha ter ha vou vai vamos que qual quais quem quando onde como porque ou
        mas nem pois entao de do da dos das em no na nas num numa ao aos por pelo pela para pra com sem sobre entre
        ate aqui ali la nao sim muito muita mais menos tambem so ja oi ola ok
        """)
    ),
    chatter=frozenset(
        _list("""
        acho sei entendo entendi concordo espero quero preciso gosto bom boa bem otimo legal certo claro obrigado
        obrigada desculpe coisa algo nada tudo agora hoje ainda tchau dia tarde noite
        lembra lembrar lembro sabe disse falei contei conte aconteceu
        """)
    ),
    # The pronoun is often left out, and the verb's ending says who: viajei, fomos.
    first_person=re.compile(r"eu|meus?|minhas?|noss[oa]s?|fui|fiz|tive|estive|estou|sou|tenho|vou|\w{3,}ei|\w{2,}mos"),
    months=_list("janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"),
    before_month="em|de|desde",
    past={
        "anteontem": ("day", 2),
        "ontem": ("day", 1),
        "hoje": ("day", 0),
        "n?esta semana": ("week", 0),
        "semana passada": ("week", 1),
        "mes passado": ("month", 1),
        "ano passado": ("year", 1),
    },
)

VOCABULARIES = {"en": _ENGLISH, "pt": _PORTUGUESE}
