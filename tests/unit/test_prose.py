"""Sentences, inline markup, graphemes, and what belongs together in plain text."""

import pytest
import regex

from tests.unit.support import (
    EN,
    EN2,
    EN3,
    RU,
    RU2,
    ZH,
    ZH2,
    assert_stays_whole,
    assert_whole,
    contents,
    cut,
    doc,
    holder,
    sizes,
)

SENTENCES = {
    "english titles": [
        "The beds were planned by Dr. Moss and Mrs. J. R. Fern last spring.",
        "They cost approx. 3.5 times as much as the U.S. Army huts did.",
        "Some crops, e.g. Welsh onions, are shown in Fig. 4 and on p. 12.",
        "Work starts at 6 a.m. Monday to Friday near St. Anne's church.",
        "See Moss et al. (2019) and Vol. 2, No. 7 for the whole story.",
    ],
    "english quotes": [
        'The gardener looked up and said, "The frost is coming tonight."',
        '"Will the melons survive it?" asked the youngest of the boys.',
        "Nobody knew the answer (the last frost was years ago.)",
        "They waited... and waited until the lamps had all gone out.",
        "**Cover every bed before dark.**",
        "The log for that night says only that it was cold.[3]",
    ],
    "english short ends": [
        "The leaves of this kind of kale are very rich in vitamin C.",
        "We asked the council for a second well and they said no.",
        "The pump has been running firmware of version 2.4.1.",
        "Its settings are in the file that is called pump.conf.",
        "The shed holds forks, spades, rakes, twine, labels, etc.",
        "Nothing else is kept there during the winter months.",
    ],
    "russian": [
        "Теплицу построил проф. П. С. Грядкин в г. Твери на ул. Волжской.",
        "Она обошлась в 40 тыс. руб., т. е. дешевле, чем указано в п. 3.",
        "Садовник сказал: «Ночью ожидаются сильные заморозки!»",
        "Подробнее см. Приложение 2, ч. 1 ст. 15 и рис. 7 на с. 40.",
        "— Укроем грядки сегодня? — спросил младший из помощников.",
        "Ответа так никто и не дождался до самого позднего вечера…",
    ],
    "russian short ends": [
        "Первую теплицу на этом участке построили ещё в 1998 г.",
        "В ней выращивали огурцы, томаты, перец, зелень и т. д.",
        "Длина самой большой грядки составляет ровно 12 м.",
        "Остальные грядки заметно короче и немного уже.",
    ],
    "chinese": [
        "园丁抬头说：“今晚会有霜冻，快把苗床盖好。”",
        "温度会降到零下2.5度吗？",
        "谁也说不准，只好一直等着……",
        "请参阅《温室管理手册》（第3.2节，修订版）。",
        "千万不要在夜里打开顶窗！！",
        "他问“盖好了吗？”之后就回屋去了。",
    ],
    "chinese with ascii marks": [
        "温室在气温升高时会自动打开顶窗.",
        "喷雾系统每次运行多长时间?",
        "请不要在夜里手动打开顶窗!",
        "值班人员每天记录一次温度和湿度.",
    ],
    "japanese": [
        "庭師は「今夜は霜が降りる。」と言って空を見上げた。",
        "気温は氷点下２．５度まで下がるのでしょうか？",
        "「苗床には必ず覆いをかけてください。」",
        "翌朝、メロンの苗はすべて無事だった！",
    ],
    "japanese with full-width stops": [
        "本研究では，温室の換気を自動化した．",
        "気温は平均で２．５度だけ低下した．",
        "その結果，収量は約一割増加した．",
        "今後は，湿度の制御も検討する．",
    ],
    "arabic": [
        "تفتح الدفيئة نوافذها عندما يسخن الهواء، ثم يبدأ الري.",
        "هل تتحمل الشتلات الصقيع في هذه الليلة الباردة؟",
        "قال د. سمير إن الحرارة ستنخفض إلى 2.5 درجة.",
        "وقال البستاني: «غطوا الأحواض قبل الظلام.»",
    ],
    "hindi": [
        "हवा गरम होने पर ग्रीनहाउस की खिड़कियाँ खुल जाती हैं।",
        "डॉ. के. एल. शर्मा ने कहा, “आज रात पाला पड़ेगा।”",
        "क्या पौधे इतनी ठंड सह पाएँगे?",
        "पं. रामलाल ने रु. 500 में नई चादरें खरीदीं।",
    ],
    "german": [
        "Das Haus wurde am 3. Oktober von Prof. Moos eröffnet.",
        "Dort wachsen z. B. Tomaten, Gurken bzw. Melonen.",
        "Der Gärtner sagte: „Heute Nacht kommt der Frost.“",
        "Es gibt ca. 40 Beete, vgl. Abb. 3 im Anhang.",
    ],
    "french": [
        "La serre fut dessinée par M. Lamousse et Mme Fougère.",
        "Le jardinier a dit : « Il va geler cette nuit. »",
        "Les melons vont-ils survivre à un tel froid ?",
        "Personne ne le savait avant le lever du jour.",
    ],
    "korean": [
        "공기가 따뜻해지면 온실의 창문이 열립니다.",
        "오늘 밤 기온이 영하 2.5도까지 내려갈까요?",
        "정원사는 “서리가 내린다.”라고 말했습니다.",
    ],
}


def gap_in(language):
    return "" if language.startswith(("chinese", "japanese")) else " "


@pytest.mark.parametrize("strategy", ["auto", "sentence"])
@pytest.mark.parametrize("language", SENTENCES)
def test_a_sentence_that_fits_is_not_cut(language, strategy):
    sentences = SENTENCES[language]
    assert_whole(gap_in(language).join(sentences), sentences, strategy_override=strategy)


def assert_no_false_end(sentence, lead, gap):
    """The maximum falls on each character of the sentence in turn. The strategy `sentence` takes
    the last end that it believes in, so no checksum can choose the true one by luck."""
    before = (lead + gap) * (len(sentence) // len(lead) + 1)
    for size in range(len(before), len(before) + len(sentence)):
        first = cut(before + sentence + gap + lead, size, strategy_override="sentence")[0]
        assert first.content == before.rstrip(), size


@pytest.mark.parametrize("language", SENTENCES)
def test_no_stop_inside_a_sentence_is_taken_for_its_end(language):
    sentences = SENTENCES[language]
    for index, sentence in enumerate(sentences):
        assert_no_false_end(sentence, sentences[index - 1], gap_in(language))


@pytest.mark.parametrize("sentence", ["Теплицу построил инж. Грядкин.", "Дом стоит на наб. Волги."])
def test_rarer_russian_abbreviations_end_no_sentence(sentence):
    assert_no_false_end(sentence, SENTENCES["russian"][-1], " ")


@pytest.mark.parametrize(
    "inline",
    [
        "[the plan. Part two](https://example.com/a.b?c=d)",
        '![Fig. 2. North house](img/north.png "Seen, from inside")',
        "[![Build: passing](badge.svg)](https://example.com/ci)",
        "[wiki. Page](https://example.com/Melon_(fruit))",
        "[the plan. Part two][plan two]",
        "[the plan](<my plans/north house.md>)",
        "[[Beds#North. Side|the north beds]]",
        "![[North house. Plan.png|300]]",
        "[[苗床#北侧。说明|北侧苗床，详见此处]]",
        "[种植计划。第二部分，附录](https://example.com/计划)",
        "`vent --open. Then, wait`",
        "``a ` tick. In, code``",
        "https://example.com/a,b;c.d/e?f=1&g=2#h",
        "https://example.com/wiki/温室大棚的历史与发展",
        "<https://example.com/a.b/c>",
        "www.example.com/greenhouse/plans.html",
        "head.gardener@example.com",
        '<a href="plan.md" title="Plan. Part, two">',
    ],
)
@pytest.mark.parametrize("script", ["latin", "han"])
def test_inline_markup_is_not_cut_while_another_seam_is_in_reach(inline, script):
    filler = "and so on past the beds " if script == "latin" else "沿着苗床一直往前走"
    assert_whole(filler * 4 + inline + " " + filler * 4, [inline], hard_limit=True)


GRAPHEMES = {
    "families": "🌱👨‍👩‍👧👩🏽‍🌾🏴‍☠️❤️‍🔥",
    "flags": "🇳🇱🇰🇪🇵🇪🇳🇿🇮🇸",
    "tag flags": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f田",
    "keycaps": "1️⃣2️⃣#️⃣",
    "accents": "e\u0301a\u0308\u0304и\u0306o",
    "devanagari": "क्षत्रियहिंदीश्री",
    "thai": "น้ำที่นี่ผู้ใหญ่",
    "hangul jamo": "\u1112\u1161\u11ab\u1100\u1173\u11af",
    "arabic": "مُحَمَّدٌ",
    "variants": "葛\U000e0100城か\u3099",
}


@pytest.mark.parametrize("strategy", ["auto", "paragraph", "sentence", "fixed_size"])
@pytest.mark.parametrize("kind", GRAPHEMES)
def test_a_grapheme_is_never_cut(kind, strategy):
    text = GRAPHEMES[kind] * 12
    for size in range(8, 30):
        pieces = contents(cut(text, size, hard_limit=True, strategy_override=strategy))
        found = [grapheme for piece in pieces for grapheme in regex.findall(r"\X", piece)]
        assert found == regex.findall(r"\X", text), size


def test_a_long_sentence_is_cut_at_its_commas():
    clauses = [
        "温室在气温升高时打开顶窗，",
        "随后喷雾系统间歇运行，",
        "傍晚两者都会停止；",
        "叶片得以晾干。",
    ]
    assert_whole("".join(clauses), clauses)


def test_latin_words_and_numbers_in_chinese_text_are_not_cut():
    words = ["Greenhouse", "2024", "3.1415", "ControlPanel"]
    assert_whole("沿着苗床一直往前走".join(["", *words, ""]), words, least=20)


@pytest.mark.parametrize("separator", ";,|")
def test_a_list_with_no_spaces_is_cut_between_its_items(separator):
    items = ["Greenhouse", "Seedling", "Compost1,250,000", "Рассада", "Trellis", "Watering"]
    assert_whole(separator.join(items), items, least=20)


ARTICLES = {
    "english": ("Article {}. Watering", EN, EN2, EN3),
    "capitals": ("SECTION {} - WATERING", EN, EN2, EN3),
    "numbered": ("{}. Watering and feeding", EN, EN2, EN3),
    "dotted": ("4.{} Watering and feeding", EN, EN2, EN3),
    "bare": ("Watering in house {}", EN, EN2, EN3),
    "bold": ("**Watering in house {}.**", EN, EN2, EN3),
    "russian": ("Статья {}. Полив и подкормка.", RU, RU2, RU),
    "german": ("§ {} Bewässerung", EN, EN2, EN3),
    "spanish": ("Artículo {}. Riego y abono.", EN, EN2, EN3),
    "chinese": ("第{}条 浇水与施肥", ZH, ZH2, ZH),
    "chinese brackets": ("【第{}号温室】", ZH, ZH2, ZH),
    "japanese": ("第{}条（水やり）", ZH, ZH2, ZH),
    "arabic": ("المادة {}: الري", *SENTENCES["arabic"][2:], SENTENCES["arabic"][0]),
    "hindi": ("अनुच्छेद {}. सिंचाई", *SENTENCES["hindi"][:2], SENTENCES["hindi"][3]),
}


@pytest.mark.parametrize(
    ("inner", "outer"),
    [("\n\n", "\n\n"), ("\n", "\n\n"), ("\n", "\n")],
    ids=["spaced", "tight", "no blank lines"],
)
@pytest.mark.parametrize("form", ARTICLES)
def test_in_plain_text_a_title_stays_with_its_article(form, inner, outer):
    title, *bodies = ARTICLES[form]
    articles = [title.format(n) + inner + body for n, body in enumerate(bodies, 1)]
    assert_whole(outer.join(articles), articles)


@pytest.mark.parametrize("title", ["Article {}. Care", "Статья {}. Уход", "第{}条 养护"])
def test_an_article_of_two_paragraphs_that_fits_is_not_cut(title):
    articles = [f"{title.format(n)}\n\n{ZH}\n\n{ZH2}" for n in range(1, 4)]
    assert_whole(doc(*articles), articles)


PAIRS = {
    "labels": ("Q: Can bed {} take melons?", "A: Yes, bed {} can. It gets sun all day."),
    "bold": ("**Can bed {} take melons?**", "Yes, bed {} can. It gets sun all day."),
    "bare": ("Can bed {} take melons?", "Yes, bed {} can. It gets sun all day."),
    "numbered": ("{}. Can this bed take melons?", "Yes, bed {} can. It gets sun all day."),
    "numbered labels": ("Q{}. Melons in this bed.", "A{}. Yes, they thrive. It gets sun all day."),
    "listed": ("- **Q:** Can bed {} take melons?", "- **A:** Yes, bed {} can. It gets sun."),
    "russian": ("Вопрос: Подойдёт ли грядка {}?", "Ответ: Да, грядка {} подойдёт. Там светло."),
    "chinese": ("问：{}号苗床能种甜瓜吗？", "答：{}号苗床可以。那里全天都有阳光，排水也好。"),
    "chinese, bare": ("{}、这个苗床能种甜瓜吗？", "{}号苗床可以。那里全天都有阳光，排水也好。"),
    "japanese": ("Ｑ{}：メロンは育ちますか。", "Ａ{}：はい、育ちます。一日中日が当たります。"),
    "spanish": ("¿Sirve el bancal {} para melones?", "Sí, el {} sirve. Tiene sol todo el día."),
    "arabic": ("س: هل يصلح الحوض {} للبطيخ؟", "ج: نعم، الحوض {} يصلح. تصله الشمس طوال اليوم."),
}


@pytest.mark.parametrize(
    ("inner", "outer"),
    [("\n\n", "\n\n"), ("\n", "\n\n"), ("\n", "\n")],
    ids=["spaced", "tight", "no blank lines"],
)
@pytest.mark.parametrize("form", PAIRS)
def test_a_question_stays_with_its_answer(form, inner, outer):
    pairs = [inner.join(PAIRS[form]).format(n, n) for n in range(1, 7)]
    assert_whole(outer.join(pairs), pairs)


def test_an_answer_of_several_blocks_stays_with_its_question():
    pairs = [
        f"**Q: How is bed {n} dug?**\n\nA: Dig it over.\n\n- Lime\n- Compost\n\nThen rake it."
        for n in range(5)
    ]
    assert_whole(doc(*pairs), pairs)


@pytest.mark.parametrize(
    "unit",
    [
        "Bring these along:\n\n- a spade\n- a ball of twine\n- ten labels",
        "**Bring these along:**\n1. a spade\n2. a ball of twine\n3. ten labels",
        "Возьмите с собой:\n\n* лопату;\n* моток шпагата;\n* десять бирок.",
        "Возьмите с собой:\n\nа) лопату;\n\nб) моток шпагата;\n\nв) десять бирок.",
        "请带上以下工具：\n\n（1）铁锹；\n\n（2）一卷麻绳；\n\n（3）十个标签。",
        "Prenez ceci :\n\n• une bêche\n\n• de la ficelle\n\n• dix étiquettes",
        "You will need the following.\n\n- a spade\n- a ball of twine\n- ten labels",
        "次のものを用意してください。\n\n- スコップ\n- 麻ひも\n- ラベル",
        "Open the vents like this:\n\n```sh\nvent open --all\n```",
        "The weeks are these:\n\n| Crop | Week |\n|---|---|\n| Leek | 9 |",
        "The heat is given by\n\n$$\nh = s - l\n$$\n\nwhere $s$ is the sun.",
        "The sign on the door says:\n\n> Shut this behind you.",
    ],
    ids=lambda unit: unit[:28],
)
def test_a_lead_in_stays_with_what_it_introduces(unit):
    assert_stays_whole(unit)


@pytest.mark.parametrize(
    "item",
    [
        "- Грядка {}\n  - полить утром\n  - прополоть\n    - у забора\n  - укрыть на ночь",
        "{}. 苗床\n\n   先浇水。再除草。\n\n   - 早上\n   - 傍晚",
        "* Bed {}\n\t* water it\n\t* weed it",
        "- [ ] Bed {} needs water. It also needs weeding\n  along the fence.",
        "{}. Save this:\n\n   ```ini\n   [bed]\n\n   wet = 1\n   ```\n\n   Then restart.",
        "{}. Save this:\n\n```ini\n[bed]\nwet = 1\n```",
    ],
    ids=lambda item: item[:16],
)
def test_a_list_is_cut_between_its_top_items(item):
    items = [item.format(n) for n in range(1, 7)]
    assert_whole("\n".join(items), items)


@pytest.mark.parametrize("body", [f"{EN} {EN2}", ZH + ZH2, "- a bed\n" * 40], ids=["en", "zh", "-"])
@pytest.mark.parametrize("headings", ["## Beds\n\n### Север", "Beds\n----", "## Beds\n<!-- x -->"])
def test_a_heading_never_ends_a_chunk(headings, body):
    for size in sizes(70, 400):
        chunk = holder(cut(doc("# Garden", RU, headings, body), size), headings)
        assert not chunk.content.endswith(headings), size


def test_a_section_that_fits_is_not_shared_with_the_tail_of_another():
    first, second = (
        f"## 通风\n\n{ZH}\n\n{ZH2}\n\n{ZH[::-1]}",
        f"## Рассада\n\n{ZH2[:27]}\n\n{RU2[:34]}",
    )
    for size in sizes(len(second) + 2, len(first) - 1):
        assert holder(cut(doc(first, second), size), second).content == second


def test_tiny_sections_merge_and_each_keeps_its_text():
    entries = [f"## Термин {n}\n\nКороткое пояснение." for n in range(30)]
    text = doc("Черновик.", "# Словарь", *entries)
    assert_whole(text, entries, least=80)
    chunks = cut(text, 400)
    assert len(chunks) <= 2 * len(text) // 400 + 1
    assert chunks[1].metadata["header_path"] == "/Словарь"
    titles = regex.findall(r"(?m)^## (.*)", chunks[1].content)
    assert len(titles) > 1
    assert chunks[1].metadata["section_tags"] == titles


def test_every_piece_of_a_changelog_names_its_product_and_version():
    entries = {v: [f"- 修复了{v[::-1]}号问题之{n}。" for n in range(9)] for v in ("2.1.0", "2.0.3")}
    text = doc(
        "# 温室日志", *(f"## {v}\n\n### 修复\n\n" + "\n".join(e) for v, e in entries.items())
    )
    for size in sizes(60, len(text)):
        chunks = cut(text, size)
        for version, lines in entries.items():
            for line in lines:
                context = holder(chunks, line).text_for_embedding
                assert "温室日志" in context, size
                assert version in context, size
