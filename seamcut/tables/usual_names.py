"""List the words that often name a column, and those that stand in for a missing value."""

from __future__ import annotations

from seamcut.text import lazy_pattern

_WORDS = (
    "id name title type kind category class group status state description definition meaning term "
    "note comment remark summary detail text label key value code number date time year month "
    "day hour duration deadline age gender address city town country region location place site "
    "room phone email url link contact role job position department team company owner author "
    "person employee staff customer client supplier user member product item part model service "
    "task action step result reason source target language price cost rate fee amount quantity qty "
    "count stock unit size weight length width height colour color score rank level priority "
    "version question answer topic subject field parameter option property feature example "
    # German, French, Spanish, Portuguese and Italian
    "vorname nachname titel typ art kategorie beschreibung bezeichnung bedeutung begriff bemerkung "
    "wert nummer nr datum jahr adresse stadt ort land rolle beruf abteilung firma kunde artikel "
    "produkt preis menge anzahl frage antwort nom prénom titre catégorie statut valeur année ville "
    "pays lieu rôle poste produit prix quantité réponse nombre apellido título tipo categoría "
    "estado descripción valor código fecha año dirección ciudad país cargo puesto departamento "
    "empresa cliente producto precio cantidad pregunta respuesta nome categoria descrição data ano "
    "cidade função produto preço quantidade pergunta resposta cognome descrizione città ruolo "
    "prodotto prezzo "
    # Polish, Czech, Dutch, Swedish and Turkish
    "imię nazwisko nazwa miasto kraj adres opis cena ilość wartość jméno příjmení název město "
    "naam voornaam achternaam plaats omschrijving prijs aantal namn beskrivning antal soyad şehir "
    "açıklama fiyat tarih "
    # Russian
    "имя фамилия фио название наименование тип вид категория статус описание термин значение "
    "примечание комментарий код номер дата время год адрес город страна регион телефон должность "
    "роль отдел компания сотрудник клиент автор товар артикул услуга цена стоимость сумма "
    "количество вопрос ответ"
)
# Chinese, Japanese and Korean have no space before the word that ends a name.
_ENDINGS = (
    "姓名 名称 名稱 名前 氏名 品名 标题 类型 类别 分类 種類 状态 状態 描述 说明 説明 内容 "
    "备注 備考 编号 序号 番号 代码 日期 日付 时间 時間 地址 住所 城市 都市 国家 地区 地域 "
    "电话 電話 职位 职务 役職 部门 部署 负责人 担当者 产品 商品 项目 項目 价格 価格 单价 "
    "金额 金額 数量 单位 问题 質問 答案 回答 "
    "이름 성명 제목 종류 상태 설명 비고 번호 날짜 주소 도시 부서 직책 가격 수량"
)
_LANGUAGES = (
    "english french german spanish italian portuguese dutch polish russian ukrainian turkish "
    "arabic hindi chinese japanese korean latin swedish deutsch englisch français anglais español "
    "inglés italiano português polski русский английский 中文 英文 日本語 英語 한국어"
)
_STAND_INS = (
    "n/a n.a. na n.d. n/d none null nil unknown missing pending tbd tba ? k.a. unbekannt inconnu "
    "desconocido sconosciuto brak н/д нет неизвестно 无 未知 不明 なし 없음"
)
LANGUAGES, STAND_INS = frozenset(_LANGUAGES.split()), frozenset(_STAND_INS.split())
_NAMES = frozenset(_WORDS.split())
_NAME_ENDINGS = tuple(_ENDINGS.split())
_WORD = lazy_pattern(r"[^\W_]+")
_MAX_NAME = 30


def is_usual_name(cell: str) -> bool:
    """Say whether a cell is such a word, or two words that end in one, as `first_name` does."""
    words = _WORD.findall(cell.lower()) if len(cell) <= _MAX_NAME else []
    if not 0 < len(words) < 3:
        return False
    last = words[-1]
    is_ending = len(last) < 7 and last.endswith(_NAME_ENDINGS)
    return is_ending or last in _NAMES or last.removesuffix("s") in _NAMES
