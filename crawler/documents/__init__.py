"""Longer things to read: the rulebook, the handout, the journal, character sheets and the transcript.

Start at `takeaways.py`, which lists what a player can export. Each is built from the blocks in `document.py`,
rendered by `as_html.py` or `as_markdown.py`, and written by `exports.py`. `module/` puts a whole adventure
into words, to be printed.
"""
