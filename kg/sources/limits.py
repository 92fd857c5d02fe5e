"""How much the readers accept. Past a limit, the record or file is refused. Other files stream, at any size."""

MB = 1_000_000

RECORD_CHARACTERS = 16 * MB
"""One line, row or entry, with everything in it: reference lists and author lists get long."""
TITLE_CHARACTERS = 5_000
ABSTRACT_CHARACTERS = 100_000
BODY_CHARACTERS = 10 * MB
WHOLE_FILE_BYTES = 500 * MB
"""A PDF, archive or workbook, which cannot be streamed; also its size when unpacked."""
JSON_CHARACTERS = 500 * MB
"""A JSON file that is not JSON Lines, and so is parsed in one piece."""
DOCUMENT_CHARACTERS = 16 * MB
"""A Markdown file, a whole paper as text, or LaTeX with its inputs and macros expanded."""
HTML_CHARACTERS = 100 * MB
"""A saved page may hold its images."""
LATEX_BYTES = 100 * MB
"""The `.tex` files of an archive together, and any other one file of a project, such as its `.bib`."""
LATEX_TOKENS = 2_000_000
"""Read while a document is expanded. A long paper takes 100,000."""
ARCHIVE_FILES = 20_000
TABLE_SPAN = 100
PDF_PAGES = 2_000
NESTING = 100
"""Of XML elements and of braces. JSON stops where Python's parser does, which is deeper."""
EXPANSION = 200
"""Unpacked size over packed size. Real text reaches about 10."""
EXPANSION_FREE_BYTES = 32 * MB
"""Below this unpacked size, any ratio passes."""
REFUSALS_SHOWN = 50
"""For each file; further ones are only counted."""
