BEGIN TRANSACTION;
CREATE TABLE chunks (
	document_id TEXT NOT NULL, 
	chunk_index INTEGER NOT NULL, 
	chunk_hash VARCHAR(64) NOT NULL, 
	content_hash VARCHAR(64) NOT NULL, 
	text TEXT NOT NULL, 
	text_uri TEXT, 
	page_start INTEGER, 
	page_end INTEGER, 
	meta_json TEXT NOT NULL, 
	PRIMARY KEY (document_id, chunk_index), 
	UNIQUE (document_id, chunk_hash)
);
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/mixed_content.md',0,'9caf1c69b2cef24ce94f0ee5254eec0555b14c3087fe2d11c5cd031b2d6d51dc','7c234300c5df0fdd8b98a827d0fe727e5e50e0d8f561c57c2bab570462edba8e','Firing the kiln

---
title: Kiln notes
---

# Firing the kiln

A firing has three stages, and *none* of them can be hurried. See the [log sheet](log.md). 🔥

> Never open the door above 200 °C.',NULL,NULL,NULL,'{"chunker_version": "1", "section_path": ["Firing the kiln"], "captions": [], "source_artifact": "tests/baseline/fixtures/mixed_content.md", "start_line": 1, "end_line": 10, "start_offset": 0, "end_offset": 175}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/mixed_content.md',1,'36c421f20a9f92ec9cee9b663e4c401693903419e93724350eccd1bd8c80587b','7ecdab2d0023ad3e645ec206ebd407bf1fb5b3c36c1db9c945eb022a69874d53','Firing the kiln > Schedule

## Schedule

| Stage | Rate | Target |
|---|---|---|
| Drying | 60 °C/h | 120 °C |
| Climb | 150 °C/h | 1000 °C |

The controller takes the same figures:

```ini
[climb]
rate = 150
target = 1000
```

The time for a stage is

$$
t = \frac{T_1 - T_0}{r}
$$',NULL,NULL,NULL,'{"chunker_version": "1", "section_path": ["Firing the kiln", "Schedule"], "captions": [], "source_artifact": "tests/baseline/fixtures/mixed_content.md", "start_line": 11, "end_line": 31, "start_offset": 177, "end_offset": 431}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/mixed_content.md',2,'a166fee2389695f29ed7d3364bc1c3284cbb16830370073fcbf87716919bc63a','ba51366b97ef394f2301bbe5045331a579459d7d566c6e30afd1779f2758b209','Firing the kiln > Checks

## Checks

1. Shelves are washed.
2. No pots touch.
   - Lids are fired on their pots.

- [ ] Cones placed
- [x] Vent open

<details><summary>Why cones?</summary>They measure heat work, not temperature.</details>

![A bent cone](cone.png)',NULL,NULL,NULL,'{"chunker_version": "1", "section_path": ["Firing the kiln", "Checks"], "captions": [], "source_artifact": "tests/baseline/fixtures/mixed_content.md", "start_line": 32, "end_line": 44, "start_offset": 433, "end_offset": 671}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/russian.md',0,'1621a42bf8b3b2c9815440f639f71af489566c9e29c2bc940ff4c741006e7d79','0c97a1f5dcab6f3e28a4e8ca28668f8369a4afdea72dcaa9d9c5c00a9a2f9890','Памятка смотрителю маяка

# Памятка смотрителю маяка

Маяк зажигают за полчаса до заката и гасят через полчаса после восхода. Время записывают в журнал, даже если всё прошло как обычно.

## Каждый день

Утром нужно сделать следующее:

- протереть линзу сухой замшей;
- проверить уровень топлива:
  - ','file:///TEXTS/0c97a1f5dcab6f3e28a4e8ca28668f8369a4afdea72dcaa9d9c5c00a9a2f9890.chunk',NULL,NULL,'{"chunker_version": "1", "section_path": ["Памятка смотрителю маяка"], "captions": [], "source_artifact": "tests/baseline/fixtures/russian.md", "start_line": 1, "end_line": 14, "start_offset": 0, "end_offset": 337}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/russian.md',1,'6309a5eaf9ca2ab66cd4c356e00463808e3bca917c2b507f388cec16beae51e8','ebc81a2ba84cda022eab84b78c3550c49f48c471f8f2869832f73a4dd6d0d94c','Памятка смотрителю маяка > В тумане

## В тумане

Если с галереи не виден ближний буй, включают ревун. Он подаёт два гудка в минуту, пока видимость не станет больше двух миль. Смотритель всё это время остаётся на посту и каждый час осматривает компрессор.

### Если ревун отказал

Бейте в колокол и с','file:///TEXTS/ebc81a2ba84cda022eab84b78c3550c49f48c471f8f2869832f73a4dd6d0d94c.chunk',NULL,NULL,'{"chunker_version": "1", "section_path": ["Памятка смотрителю маяка"], "captions": [], "source_artifact": "tests/baseline/fixtures/russian.md", "start_line": 15, "end_line": 26, "start_offset": 339, "end_offset": 697}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/table_groups.md',0,'e12bbb275d077169afde6f9dbbc632913a470328a130c5b1daac25c852100394','2594e5db1b22e238f0b35e78d51e51f9fef5d65d19f76c5e57b5b0df81cb93a4','Timetables

# Timetables

```text
All times are local.
```

| Out | Back |
|---|---|
| 07:00 | 08:10 |

On Saturdays:

| Out | Back |
|---|---|
| 09:00 | 10:10 |

| Out | Back |
|---|---|
| 12:00 | 13:10 |',NULL,NULL,NULL,'{"chunker_version": "1", "section_path": ["Timetables"], "captions": [], "source_artifact": "tests/baseline/fixtures/table_groups.md", "start_line": 1, "end_line": 20, "start_offset": 0, "end_offset": 193}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/table_groups.md',1,'6df7e156f9ef95f4886f61586082630cc3735cd10fb18ee61c292fe5ebcaea1a','9686ee3099706b4386f855979714cb3d58a4ed9c09827ca8904ebe4c3f954292','Timetables > Fares

## Fares

Adult | Child
--- | ---
4 | 2

A line with a | bar, but no rule below it.

|---| is a rule with no header above it.

Fares are reviewed each spring.

They have not risen for three years.

Season tickets are sold at the office.

Islanders travel free.

| Season | Price |','file:///TEXTS/9686ee3099706b4386f855979714cb3d58a4ed9c09827ca8904ebe4c3f954292.chunk',NULL,NULL,'{"chunker_version": "1", "section_path": ["Timetables", "Fares"], "captions": [], "source_artifact": "tests/baseline/fixtures/table_groups.md", "start_line": 21, "end_line": 42, "start_offset": 195, "end_offset": 501}');
CREATE TABLE seamcut_schema (
	version INTEGER NOT NULL
);
INSERT INTO "seamcut_schema" VALUES(1);
CREATE INDEX ix_chunks_content_hash ON chunks (content_hash);
COMMIT;
