"""Tell speech from the fields of a form or a manual: by the word before the colon, and by those
after it."""

from __future__ import annotations

import re

from seamcut.text import lazy_pattern

_WORD = lazy_pattern(r"[^\W\d_]+")
# What documents call their own parts. The list errs on the long side: a name that it holds only
# goes without a label.
_FIELDS = frozenset(
    """
    abstract action added advantages aim aims analysis answer args arguments attention author
    background benefits bug caution cause caveat caveats cc changed chapter claim code command
    comment comments conclusion conclusions cons context corollary danger date day debug decision
    default definition deprecated description details disadvantages discussion effect error
    example examples exception exercise expected explanation fact fig figure findings fix fixed
    format from given goal hint impact important info input issue keywords lemma location meaning
    method methods mitigation myth name nb note notes notice objective objectives option options
    output overview parameters part phase problem procedure proof pros ps purpose raises
    rationale re reason recommendation reference references remark remarks removed request
    required requirement resolution response result results return returns risk rule scenario
    section see solution source sources status step subject summary symptom symptoms syntax table
    task then theorem time tip tips title to todo topic translation type update usage value
    values version warn warning when where why workaround
    achtung anmerkung antwort beispiel beschreibung ergebnis hinweis lösung quelle tipp ursache
    warnung wichtig
    astuce avertissement conseil exemple objectif remarque réponse résultat
    advertencia atención atenção aviso causa consejo dica ejemplo esempio exemplo fonte fuente
    importante nota objetivo observação problema resposta respuesta resultado solución solução
    важно внимание вывод задача замечание источник назначение описание определение ответ ошибка
    предупреждение пример примечание причина проблема результат решение совет цель шаг
    주의 참고 예 예시 답변 설명 출처 ملاحظة مثال المصدر تحذير उदाहरण नोट
    """.split()  # noqa: SIM905
)
_HAN_FIELD = lazy_pattern(
    "注|例|答|如下|提示|警告|说明|說明|説明|来源|出典|原因|解决|解析|対処|目的|方法|结果|結果|结论|步骤"
    "|手順|参数|输入|输出|定义|描述|概要|备注|備考|参考|优点|缺点|功能|ヒント|メモ"
)
# A question, or a word by which people speak of themselves and to each other.
_PERSONAL = lazy_pattern(
    r"[?？؟](?!\w)|[我你您私僕]|(?:です|ます|ません|ました|요|니다)[。.]|\b(?:I|(?i:"
    "we|you|my|our|your|yes|yeah|okay|thanks?|ich|wir|du hast|danke|je|nous|vous|oui|merci"
    "|yo|nosotros|usted|sí|gracias|eu|nós|você|obrigad[oa]|io|noi|grazie|ik|wij"
    r"|я|мы|вы|ты|мне|нам|вам|нас|вас|спасибо|أنا|نحن|شكرا|मैं|हम|आप))\b"
)
_PERSON = lazy_pattern(
    r"\b(?:mrs?|ms|dr|prof|chair\w*|president|host|guest|interviewe[re]|moderator\w*|speaker\w*"
    r"|audience|witness|customer|caller|user|assistant|herr|frau|sprecher\w*|mme|sra?"
    r"|entrevistador\w*|ведущ\w+|председател\w+|спикер)\b|主持人|记者|嘉宾|发言人|司会|議長|委員|사회자",
    re.I,
)


def is_personal(name: str, words: str) -> bool:
    """Say whether the name, as "Mr. Lee", or the words, as "I agree", show a person."""
    return bool(_PERSONAL.search(words) or _PERSON.search(name))


def is_field(name: str) -> bool:
    """Say whether a name is a field's, as "Note", "Example 2" or a single letter is."""
    words = _WORD.findall(name.lower())
    is_letter = len(name) == 1 and name.isupper()
    return is_letter or not _FIELDS.isdisjoint(words) or bool(_HAN_FIELD.search(name))
