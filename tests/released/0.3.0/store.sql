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
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/mixed_content.md',0,'c6840a3ed7b5dfd77bace7d628b25b9d4e423d60fe3a35eef6b23645156b0b61','5fa985da51f92839fed97da5dca1b137b31f160c3c13fe0d40096fdd02db8fcf','Firing the kiln

A firing has three stages, and none of them can be hurried. See the log sheet. 🔥

> Never open the door above 200 °C.',NULL,NULL,NULL,'{"chunker_version": "3", "section_path": ["Firing the kiln"], "captions": [], "source_artifact": "tests/baseline/fixtures/mixed_content.md", "start_line": 1, "end_line": 10, "start_offset": 0, "end_offset": 175}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/mixed_content.md',1,'ed7e2875092bdaac71ed7f82f76c4e16a7d943be825295ddcb5d38fe32fd389d','4d0c52b7697dc48f09f096b26c378df1e49f7702629b495fc1f50b11bb3973b6','Firing the kiln > Schedule

| Stage | Rate | Target |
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
$$',NULL,NULL,NULL,'{"chunker_version": "3", "section_path": ["Firing the kiln", "Schedule"], "captions": [], "source_artifact": "tests/baseline/fixtures/mixed_content.md", "start_line": 11, "end_line": 31, "start_offset": 177, "end_offset": 431}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/mixed_content.md',2,'d754eb4027b4c05517a35f680b0053a94e3b2726d93ab6ed7f9cb5e59f0a995e','20d7be617eeb74ec6d4c68036f3b39fbe9b6f2e3cc51b646b6978320b8637154','Firing the kiln > Checks

1. Shelves are washed.
2. No pots touch.
   - Lids are fired on their pots.

- [ ] Cones placed
- [x] Vent open

Why cones?
They measure heat work, not temperature.

A bent cone',NULL,NULL,NULL,'{"chunker_version": "3", "section_path": ["Firing the kiln", "Checks"], "captions": [], "source_artifact": "tests/baseline/fixtures/mixed_content.md", "start_line": 32, "end_line": 44, "start_offset": 433, "end_offset": 671}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/russian.md',0,'e9a5103bbf415ae85b8e6c4d263274683f0654ea8647ab83c8d49792066d3497','b705a7205124fa36f50a435fa3dac78a1c4f55f359a26d0b8caea066cac5ac1f','Памятка смотрителю маяка

Маяк зажигают за полчаса до заката и гасят через полчаса после восхода. Время записывают в журнал, даже если всё прошло как обычно.

Каждый день

Утром нужно сделать следующее:

- протереть линзу сухой замшей;
- проверить уровень топлива:
  - в основном баке,
  - в запасном','file:///TEXTS/b705a7205124fa36f50a435fa3dac78a1c4f55f359a26d0b8caea066cac5ac1f.chunk',NULL,NULL,'{"chunker_version": "3", "section_path": ["Памятка смотрителю маяка"], "captions": [], "source_artifact": "tests/baseline/fixtures/russian.md", "start_line": 1, "end_line": 14, "start_offset": 0, "end_offset": 337}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/russian.md',1,'50fca8c2787bdc539aa150018e5978f48a935f7f5a8414cd90c47b31aaa82ed1','2cd5edfdeca4623e22e680b58e12439b9271c96442144fd39b16f65c73be29c9','Памятка смотрителю маяка

В тумане

Если с галереи не виден ближний буй, включают ревун. Он подаёт два гудка в минуту, пока видимость не станет больше двух миль. Смотритель всё это время остаётся на посту и каждый час осматривает компрессор.

Если ревун отказал

Бейте в колокол и сообщите в порт.

З','file:///TEXTS/2cd5edfdeca4623e22e680b58e12439b9271c96442144fd39b16f65c73be29c9.chunk',NULL,NULL,'{"chunker_version": "3", "section_path": ["Памятка смотрителю маяка"], "captions": [], "source_artifact": "tests/baseline/fixtures/russian.md", "start_line": 15, "end_line": 26, "start_offset": 339, "end_offset": 697}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/table_groups.md',0,'9382ca5cf1b6969c62cef7f06acb67ccf813bdd509c5d19349463325d8c7b67d','d28c7521e76cec927f8b2ba6d1a0a6a2622f35abae676533ca3889c45d6c0801','Timetables

```text
All times are local.
```

| Out | Back |
| 07:00 | 08:10 |

On Saturdays:

| Out | Back |
| 09:00 | 10:10 |

| Out | Back |
| 12:00 | 13:10 |',NULL,NULL,NULL,'{"chunker_version": "3", "section_path": ["Timetables"], "captions": [], "source_artifact": "tests/baseline/fixtures/table_groups.md", "start_line": 1, "end_line": 20, "start_offset": 0, "end_offset": 193}');
INSERT INTO "chunks" VALUES('tests/baseline/fixtures/table_groups.md',1,'cf2db829e28afe0a8e1de120565ac2416017780ca02d95c9ed746f4ce6359217','4f3bbef15354cfbb82e914b92dea9042acdea55409f0381171018a449cf123e3','Timetables > Fares

Adult | Child
4 | 2

A line with a | bar, but no rule below it.

|---| is a rule with no header above it.

Fares are reviewed each spring.

They have not risen for three years.

Season tickets are sold at the office.

Islanders travel free.

| Season | Price |
| Summer | 60 |',NULL,NULL,NULL,'{"chunker_version": "3", "section_path": ["Timetables", "Fares"], "captions": [], "source_artifact": "tests/baseline/fixtures/table_groups.md", "start_line": 21, "end_line": 42, "start_offset": 195, "end_offset": 501}');
CREATE TABLE seamcut_schema (
	version INTEGER NOT NULL
);
INSERT INTO "seamcut_schema" VALUES(1);
CREATE INDEX ix_chunks_content_hash ON chunks (content_hash);
COMMIT;
