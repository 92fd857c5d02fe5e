"""`--extractors llm`: a language model points at sentences, and our own code reads them.

`passages` and `prompt` make the requests, and `client` sends them. `rows` reads a reply, and `grounding` turns its rows
into findings. Only that last step is run again by later commands, so it needs no server.
"""

NAME = "llm"
