"""Text that some layer might take for markup, a formula, a template or a path."""

MARKUP = "<b>x</b>"
AWKWARD = (
    MARKUP,
    "<h1><img src=x>",
    "=1+1",
    "a & b &amp; c",
    "{0} {name}",
    "%s %1 %",
    "🐉🧙‍♀️ Wyrm",
    "תנין تنين 7",
    "\u202eevil",
    "two\nlines\tand a tab",
    "half \ud83d a pair",
    "nul\x00 and\x1e bell\x07",
    "*a* _b_ `c` | [d](e) # [*]",
    "'; DROP TABLE steps; -- \"\\",
    "../up/a:b?",
    "W" * 400,
    "many words " * 60 + "end",
)
