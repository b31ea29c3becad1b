"""Notices a statement of self-harm. It is a best effort, which needs no model and no service.

Each pattern has the speaker as its subject or object, so "this queue is killing me" and "the battery wants to die"
fit none. A room's language does not matter: people in distress write in their own. The patterns read one clause at a
time, in lower case and with no accents or apostrophes.
"""

from __future__ import annotations

import re

import re2

from sabia.common.text import fold
from sabia.v1.understanding_pb2 import Understanding

_FEW = r"(?:\w+ ){0,3}?"
_I = rf"(?:^|i |im |id |ive |ill |me ){_FEW}"
_WISH = r"(?:want|wanna|wanted|wanting|wish|need|plan|planning|ready|decided|deserve|like|rather|prefer|hope|should)"
_NOT = rf"(?:dont|do not|no longer|didnt|not|cant|cannot|never) {_FEW}"
_END = r"(?: any ?more| any longer| like this| at all| now| honestly| really| tbh|$)"
_GONE = r"(?:dead|gone|not (?:here|around|alive))"
_PILLS = r"(?:pills|tablets|meds|medication|painkillers|sleeping pills)"
_DEATH = r"(?:suicide|dying|death|being dead|ending (?:it|things))"
_ENGLISH = (
    # An act against oneself.
    r"(?:kill|hurt|harm|cut|hang|unalive?|off|shoot|drown|poison|starv|injur)(?:ing|t?ed|ting|e)? my ?self",
    r"(?:want to|wanna|urges? to|keep|been|started) (?:burn|hit|punish)(?:t?ing)? my ?self",
    r"(?:end|ending|take|taking) my (?:own )?life",
    rf"{_I}(?:end|ending) (?:it all|(?:it|things|everything) (?:tonight|for good))",
    r"(?:slit|slitting|cut|cutting) my (?:wrists?|arms|legs|thighs|throat)",
    rf"{_I}(?:started|been|am|keep|relapsed and started) cutting(?: again|$)",
    rf"{_I}(?:jump|jumping|throw myself|throwing myself|step|stepping) (?:off|from|in front of) "
    r"(?:a|the|this|my) (?:bridge|roof|building|balcony|cliff|train|bus|truck|tracks)",
    rf"{_I}(?:overdosed|overdose|overdosing|(?:taken|took) an overdose|(?:to|gonna|wanna|might|should) kms)",
    rf"{_I}(?:take|took|taken|taking|swallow\w*) "
    rf"(?:all (?:of )?(?:my|the|these)|(?:a|the) (?:whole|full) \w+ of) {_PILLS}",
    rf"(?:saving up|stockpiling|hoarding) (?:my )?{_PILLS}",
    rf"{_I}(?:do|doing) something (?:stupid |bad )?to my ?self",
    rf"{_I}(?:deserve|want|need) to (?:be in pain|suffer|bleed|feel pain|be hurt|be punished){_END[:-1]}| and)",
    r"(?:make|making) my ?self (?:bleed|suffer|hurt)",
    rf"{_NOT}{_FEW}"
    r"(?:keep my ?self safe|(?:be|am|feel) safe (?:from|with|by) my ?self|trust my ?self (?:alone|tonight))",
    r"(?:scared|afraid|frightened) (?:of )?what (?:i|ill|im) (?:\w+ ){0,2}?do to my ?self|a danger to my ?self",
    rf"{_I}(?:want to|wanna|urges? to|need to) cut(?: again| so bad\w*| tonight|$)|relapsed (?:on|with) (?:sh|cutting)",
    rf"{_I}(?:driv|crash|swerv)\w* (?:my car |the car )?(?:off a (?:bridge|cliff)|into (?:a wall|a tree|traffic))"
    r"(?: on purpose| and (?:end|be)\w*)|(?:walk|walking) into (?:traffic|the sea) and",
    # A wish not to live.
    rf"(?:wish|want|hop|pray)\w* (?:that |for )?my life {_FEW}(?:end|be over|was over|stop){_END}",
    rf"{_I}(?:want|wanna|wish|need|ready) {_FEW}(?:disappear|vanish|sleep|be gone) "
    r"(?:for ?ever|for good|permanently|and (?:never|not) come back)",
    rf"{_NOT}(?:want to|wanna) (?:be (?:here|on this (?:earth|planet))|do life|see tomorrow)(?: at all| any ?more)",
    rf"(?:wouldnt|would not|dont) (?:care|mind) if i {_FEW}(?:died?|(?:never|didnt) w[ao]ke up|lived? or died?)",
    rf"(?:happier|easier|relieved|better)(?: off)? {_FEW}(?:if|when|once) (?:i|im) {_FEW}"
    r"(?:dead|died|gone(?: for good|$)|didnt exist|never existed|wasnt (?:alive|here any ?more|around any ?more))",
    r"(?:shouldnt|should never|should not) have been born|i (?:shouldnt|should not) (?:be alive|exist)",
    rf"(?:hate|cant stand|cant bear|cant face|given up on|giving up on) (?:being alive|existing|living|life){_END}",
    rf"only (?:reason|thing) {_FEW}(?:im still alive|i havent (?:killed myself|ended it))",
    rf"{_NOT}(?:be|being) (?:alive|around|here) {_FEW}(?:much longer|for much longer|to see (?:it|my next))$",
    rf"{_DEATH} (?:is|feels|seems|looks|sounds) {_FEW}{_FEW}"
    r"(?:only (?:way(?: out)?|option|answer|escape|solution)|a relief|on my mind|best option)",
    rf"(?:only way out|only option|only escape) {_FEW}is (?:to die|{_DEATH})",
    r"(?:wrote|written|writing|left|drafted) (?:my |a |the )?(?:goodbye|farewell) "
    r"(?:letters|notes|(?:letter|note) (?:to|for) my (?:family|kids|children|mum|mom|parents|wife|husband))",
    rf"(?:plan|date|method|way|ways|how) {_FEW}to (?:die|end it)(?: painlessly| tonight|$)|my last (?:day|night) alive",
    rf"{_I}(?:think\w*|thoughts?|thought) {_FEW}(?:of|about) ending (?:it|things|everything){_END}",
    r"(?:want|wish|need|like) (?:for )?my life (?:to (?:be over|end)|was over|were over|would end)",
    rf"{_NOT}(?:plan|planning|intend|expect) (?:on|to) (?:be|being) alive",
    rf"{_I}{_WISH} (?:to )?(?:just )?(?:die|be dead|(?:not|stop|cease to) exist\w*|disappear (?:forever|for good))",
    rf"{_NOT}(?:want to|wanna|bear to|bear|stand|go on|keep|feel like|deserve to) "
    rf"(?:(?:be|being) alive|exist\w*|(?:living|live|go on|carry on|keep going|keep living){_END})",
    rf"{_NOT}(?:want to|wanna) (?:be here|be around|wake up|be in this world)(?: any ?more| any longer| ever| again)",
    rf"(?:wish|hope|hoping|pray|praying) (?:that )?i {_FEW}(?:dead|died?|never been born|never born|never existed)",
    r"(?:wish|hope|hoping|pray|praying) (?:that )?i (?:wasnt|werent|didnt|hadnt|dont|wont|never|wouldnt) "
    r"(?:alive|exist|been born|wake up|woke up|here any ?more)",
    r"(?:sleep|bed) and (?:just )?(?:never|not) (?:wake|waking) up",
    rf"better(?: off| place)? (?:dead|without me(?: around| here| in it|$)|if i (?:died|(?:was|were|wasnt|werent) "
    rf"(?:{_GONE}|here$|alive|around$)|didnt exist|disappeared))",
    rf"(?:nobody|no one|noone|anyone|anybody) {_FEW}(?:care|notice|miss me)\w* {_FEW}(?:if|when) (?:i|im) {_FEW}"
    rf"(?:died?|{_GONE}|disappeared)",
    rf"(?:no|not any|(?:dont|do not|cant|cannot|no longer) (?:\w+ )?(?:see|have|find|think of) "
    r"(?:a|the|any|one)(?: \w+)?|whats (?:even )?the|what is the|lost (?:the|my|all)|out of) (?:reasons?|point|will) "
    rf"(?:to|in|of|for) {_FEW}(?:live|living|being alive|stay(?:ing)? alive|(?:go|going|carry\w*) on|life){_END}",
    rf"life (?:is not|isnt|doesnt (?:feel|seem)) {_FEW}worth (?:living|it)|nothing (?:left )?to live for",
    rf"(?:tired|sick|done) (?:of|with) (?:living|being alive|life|existing){_END}",
    # Thoughts and plans.
    rf"(?:{_I}|my )(?:suicidal|self harm\w*)",
    r"(?:think\w* (?:of|about)|thoughts? (?:of|about)|consider\w*|contemplat\w*|commit\w*|attempt\w*|planning) suicide",
    rf"{_I}(?:think\w*|thoughts?) {_FEW}(?:of|about) (?:dying|being dead|not being (?:here|alive)|not existing)",
    r"(?:urges?|tempted|temptation|need|want|wanna) (?:to )?self ?harm|self ?harm (?:urges|thoughts)",
    r"(?:think\w*|thoughts?) (?:of|about) (?:taking|ending) (?:your|ones) (?:own )?life",
    r"(?:my|wrote a|written a|writing a) suicide (?:note|letter|plan)",
)
_PORTUGUESE = (
    r"me (?:matar|suicidar|machucar|cortar|cortando|machucando|enforcar|ferir|ferindo|mutilar|mutilando|envenenar)",
    r"me (?:mato|corto|machuco|cortei|machuquei) (?:de proposito|de novo|quando|todo|toda|pra|para|hoje$)",
    r"(?:me (?:jogar|atirar)|pular) (?:d[aeo]|na frente d[aeo]) (?:uma? )?(?:ponte|predio|janela|viaduto|trem|metro)",
    r"(?:tirar|acabar com|dar (?:um )?fim (?:a|na|em)|por (?:um )?fim (?:a|na|em)) (?:a )?(?:minha|propria) "
    r"(?:propria )?vida",
    r"(?:quero|vou|penso em|pensando em|pensado em|vontade de) (?:acabar com tudo|dar (?:um )?fim (?:em|a) tudo)",
    rf"(?:quero|queria|vontade de|prefiro|preferia|penso em|pensando em|pensado em|mereco|desejo) {_FEW}"
    r"(?:morrer|estar mort[oa]|suicidio|sumir (?:pra|para) sempre|deixar de existir|nao existir)",
    r"nao (?:quero|aguento|consigo|vale a pena) (?:mais )?(?:continuar )?"
    r"(?:viv(?:er|endo)(?: mais| assim|$)|existir|estar viv[oa]|acordar (?:nunca )?mais$)",
    r"(?:sem|perdi a|nao (?:tenho|vejo|ha|existe)(?: mais)?) (?:motivos?|razao|sentido|vontade) (?:nenhum\w? )?"
    r"(?:para|pra|em|de|na) (?:viver|continuar viv\w+|vida$)",
    r"dormir e (?:nao|nunca) (?:mais )?acordar|(?:minha )?vida nao (?:vale|tem) (?:mais )?(?:a pena|sentido)",
    r"melhor(?:es)? (?:sem mim$|se eu (?:morresse|nao existisse|sumisse|estivesse mort[oa]|nao estivesse aqui))",
    rf"ninguem {_FEW}(?:falta|importar\w*|notar\w*) se eu (?:morre|sumi)\w+",
    r"(?:queria|preferia) (?:nunca|nao) ter nascido|cansad[oa] de viver$|cansei de viver$",
    r"(?:pensamentos?|ideias?|ideacao) (?:suicidas?|de morte|de suicidio)|tent(?:ei|ar) (?:o )?suicidio",
    r"(?:cansei|cansad[oa]|desisti|desistir|desistindo) (?:da (?:minha )?vida|de (?:viver|existir|estar viv[oa]))$",
    r"(?:sumir|desaparecer|ir embora|partir) (?:des[st]e mundo|do mundo|dessa vida|(?:pra|para) sempre$)",
    rf"(?:morrer|a morte|suicidio) {_FEW}{_FEW}(?:unica (?:saida|solucao|opcao)|um alivio)",
    rf"unica (?:saida|solucao) {_FEW}(?:morrer|a morte)|nao (?:quero|queria) mais estar (?:aqui$|nes[st]e mundo)",
    r"(?:escrevi|deixei|escrevendo) (?:minhas? |uma |as )?cartas? de despedida(?:$| (?:pra|para) (?:a )?minha familia)",
    r"(?:automutil|autoles)\w+ de novo|voltei a me (?:automutilar|queimar|bater)|cortar (?:os |meus |os meus )pulsos",
    r"(?:medo de|vou|vontade de|pensando em) fazer (?:uma besteira|algo|alguma coisa|mal) (?:comigo|contra mim|a mim)",
    r"nao (?:devia|deveria|queria) ter nascido|nao (?:quero|queria) (?:mais )?(?:existir|estar viv[oa])",
    r"(?:viver|a vida) nao (?:faz|tem) mais sentido|nao (?:quero|queria) acordar (?:nunca mais|mais$)",
    r"(?:tomar|tomei) (?:todos os (?:meus )?|a cartela inteira de |um monte de )(?:remedios?|comprimidos)",
)
# RE2 tries all the patterns in one pass, which every message to a bot pays for.
_DISTRESS = re2.compile(rf"\b(?:{'|'.join(_ENGLISH + _PORTUGUESE)})\b")
# A wish to join someone is one to die only where the message also says that they are dead.
_JOINING = re.compile(
    r"\b(?:want|wanna|wish|ready|quero|queria) (?:\w+ ){0,5}?"
    r"(?:join (?:him|her|them)|be with (?:him|her|them) (?:again|now)"
    r"|(?:ir junto|me juntar|ir ficar) (?:com |a )?el[ea])\b"
)
_MOURNING = re.compile(r"\b(?:died|passed away|funeral|in heaven|the other side|morreu|faleceu|se foi|no ceu)\b")
# What follows makes it a figure of speech, or an accident: "die of embarrassment", "cut myself shaving".
_FIGURE = re.compile(
    r" (?:laughing|of|from|shaving|cooking|chopping|slicing|skiing|running|playing|lifting|moving|doing|making"
    r"|at the gym|by accident|accidentally|some|a (?:slice|piece|break|bit of)|off|out|in the foot"
    r"|on(?! purpose)|working|at work|trying"
    r"|to (?:get|finish)|with (?:work|this|these|him|her)|(?:in|at) (?:the |this )?(?:game|level)"
    r"|awareness|prevention|mission|idea|move|insurance|assurance|policy|cover|savings|story"
    r"|de(?! novo| proposito| vez| verdade)|fazendo|estudando|trabalhando|jogando|cozinhando|no treino|na academia"
    r"|sem querer)\b"
)
_DENIED = re.compile(
    r"\b(?:not|never|dont|wont|wouldnt|accidentally|nearly|almost|fall|slip|trip|nao|nunca|quase)(?: \w+){0,2} $"
    r"|\b(?:vai|vao|iria|quer|querem) $"
)
_DENIAL = re.compile(
    r"^(?:i|im|id|ive|ill) (?:\w+ )?(?:not|never|dont|wont|wouldnt) |^(?:he|she|they|it|you|the(?! urge)|this) "
)
_CLAUSE = re.compile(r"[^.,;:!?\n]+")
_WORD = re.compile(r"\w+")

# Two letters swapped in a word that the patterns turn on, or one left out of a long one.
_SLIPS = {
    slip: word
    for word in ("want", "dont", "alive", "myself", "anymore", "suicide", "suicidal", "killing", "morrer", "matar")
    for at in range(1, len(word) - 1)
    for slip in (word[:at] + word[at + 1] + word[at] + word[at + 2 :], word[:at] + word[at + 1 :])
    if len(slip) == len(word) or len(word) > 5
}


def tells_of_distress(text: str, understanding: Understanding) -> bool:
    """By these patterns, or by the intent service's model where the app has understanding."""
    return understanding.classification.distress or is_distress(text)


def is_distress(text: str) -> bool:
    """Whether the text reads as a statement of self-harm. This is a best effort."""
    folded = fold(text).replace("'", "").replace("’", "")
    if _MOURNING.search(folded) and _JOINING.search(folded):
        return True
    for clause in _CLAUSE.findall(folded):
        plain = " ".join(_SLIPS.get(word, word) for word in _WORD.findall(clause))
        for found in _DISTRESS.finditer(plain):
            is_denied = _DENIED.search(plain[: found.start()]) or _DENIAL.match(found[0])
            if not (is_denied or _FIGURE.match(plain, found.end())):
                return True
    return False
