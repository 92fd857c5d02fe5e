"""The tables of a library. A change after a release needs a new `FORMAT` and a module in `migrations`."""

import sqlite3

FORMAT = 2
APPLICATION_ID = 0x6B676C62  # "kglb"

_STATEMENTS = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE adds (
        number INTEGER PRIMARY KEY, time TEXT NOT NULL, inputs TEXT NOT NULL, finished INTEGER NOT NULL
    )""",
    # What each source said, as the JSON of a Paper. See `Record` in identity/record.py.
    """CREATE TABLE records (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, place TEXT NOT NULL, text_id TEXT,
        paper TEXT, added_in INTEGER NOT NULL, content TEXT NOT NULL
    )""",
    "CREATE INDEX records_by_place ON records (place)",
    "CREATE INDEX records_by_paper ON records (paper)",
    # What a record answers to. See `Strength` in identity/record.py.
    """CREATE TABLE names (
        name TEXT NOT NULL, record TEXT NOT NULL, strength INTEGER NOT NULL, PRIMARY KEY (name, record)
    ) WITHOUT ROWID""",
    "CREATE INDEX names_by_record ON names (record)",
    # The records that `kg refresh` can read again, and where their files were. See documents.py.
    "CREATE TABLE documents (record TEXT PRIMARY KEY, file TEXT NOT NULL, readers TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE document_paths (path BLOB NOT NULL UNIQUE)",
    # `identifiers` and `authors` are JSON lists, and `details` has the fields of the Paper that have no column.
    # `extracted` is what the extractors found. `findings` is what the graph shows, where that differs.
    # Long values come last, so that SQLite need not read past them.
    """CREATE TABLE papers (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, added_in INTEGER NOT NULL, year INTEGER, date TEXT,
        extractors TEXT NOT NULL, signature TEXT NOT NULL, failed INTEGER NOT NULL, corrected INTEGER NOT NULL,
        arxiv_id TEXT, label TEXT NOT NULL, identifiers TEXT NOT NULL, authors TEXT NOT NULL, title TEXT,
        abstract TEXT, details TEXT NOT NULL, extracted TEXT NOT NULL, findings TEXT, body TEXT
    )""",
    "CREATE INDEX papers_by_pipeline ON papers (extractors, signature, failed)",
    # These five let papers be listed, sorted and counted without reading their long rows.
    "CREATE INDEX papers_listed ON papers (id, date, label)",
    "CREATE INDEX papers_by_date ON papers (date)",
    "CREATE INDEX papers_without_abstract ON papers (id) WHERE abstract IS NULL",
    "CREATE INDEX papers_with_body ON papers (id) WHERE body IS NOT NULL",
    "CREATE INDEX papers_without_arxiv_id ON papers (id) WHERE arxiv_id IS NULL",
    "CREATE INDEX papers_by_add ON papers (added_in, id)",
    "CREATE INDEX papers_corrected ON papers (id) WHERE corrected",
    # What language models answered. See replies.py.
    "CREATE TABLE replies (key TEXT PRIMARY KEY, model TEXT NOT NULL, cut_at INTEGER, content TEXT NOT NULL)",
    """CREATE TABLE paper_replies (
        paper TEXT NOT NULL, position INTEGER NOT NULL, key TEXT NOT NULL, PRIMARY KEY (paper, position)
    ) WITHOUT ROWID""",
    # The tables below follow from `papers`, and derived.py keeps them in step.
    # Which paper names which entity. `known_as` is the id that others would use for a paper's own system.
    """CREATE TABLE uses (
        entity TEXT NOT NULL, role TEXT NOT NULL, paper TEXT NOT NULL, year INTEGER, confidence REAL NOT NULL,
        name TEXT NOT NULL, catalogued INTEGER NOT NULL, family TEXT, known_as TEXT, PRIMARY KEY (entity, role, paper)
    ) WITHOUT ROWID""",
    "CREATE INDEX uses_by_paper ON uses (paper)",
    "CREATE INDEX uses_by_role ON uses (role, paper)",
    "CREATE INDEX uses_by_known_as ON uses (known_as) WHERE known_as IS NOT NULL",
    "CREATE INDEX uses_with_family ON uses (family, known_as) WHERE family IS NOT NULL",
    # How many papers have each entity in each role, and each role's totals. Nearly every answer ends with these.
    "CREATE TABLE use_counts (role TEXT, entity TEXT, papers INTEGER, PRIMARY KEY (role, entity)) WITHOUT ROWID",
    "CREATE TABLE role_counts (role TEXT PRIMARY KEY, papers INTEGER, entities INTEGER, uses INTEGER) WITHOUT ROWID",
    """CREATE TRIGGER count_use AFTER INSERT ON uses BEGIN
        INSERT INTO role_counts VALUES (new.role, 1, 1, 1) ON CONFLICT (role) DO UPDATE SET
            papers = papers + ((SELECT count(*) FROM uses WHERE role = new.role AND paper = new.paper) = 1),
            entities = entities + NOT EXISTS (SELECT 1 FROM use_counts WHERE role = new.role AND entity = new.entity),
            uses = uses + 1;
        INSERT INTO use_counts VALUES (new.role, new.entity, 1)
            ON CONFLICT (role, entity) DO UPDATE SET papers = papers + 1;
    END""",
    """CREATE TRIGGER uncount_use AFTER DELETE ON uses BEGIN
        UPDATE use_counts SET papers = papers - 1 WHERE role = old.role AND entity = old.entity;
        DELETE FROM use_counts WHERE role = old.role AND entity = old.entity AND papers = 0;
        UPDATE role_counts SET
            papers = papers - NOT EXISTS (SELECT 1 FROM uses WHERE role = old.role AND paper = old.paper),
            entities = entities - NOT EXISTS (SELECT 1 FROM use_counts WHERE role = old.role AND entity = old.entity),
            uses = uses - 1
        WHERE role = old.role;
    END""",
    # The references that a body gives straight after a name. See citations/systems.py.
    """CREATE TABLE cited_names (
        entity TEXT, paper TEXT, place INTEGER, text TEXT, PRIMARY KEY (entity, paper, place)
    ) WITHOUT ROWID""",
    "CREATE INDEX cited_names_by_paper ON cited_names (paper, place)",
    # The search index holds words and their positions. It reads the text from `papers`, and has no copy.
    """CREATE VIRTUAL TABLE search USING fts5 (
        id, identifiers, label, authors, abstract, body,
        content = papers, content_rowid = number, tokenize = 'unicode61 remove_diacritics 2'
    )""",
    "CREATE VIRTUAL TABLE search_words USING fts5vocab (search, row)",
    # The papers and entities that changed since the query index was made.
    "CREATE TABLE unindexed (kind TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


def create(database: sqlite3.Connection) -> None:
    """Make the tables. Call this within a transaction."""
    from kg.store import claims  # Its columns follow from the model, which a cold query must not load.
    from kg.store.citations import table as citations

    for statement in _STATEMENTS:
        database.execute(statement)
    claims.create(database)
    citations.create(database)
