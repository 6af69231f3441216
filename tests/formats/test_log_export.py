import pytest

from battleboard.core.log import LogLine
from battleboard.formats.log_export import html, markdown, write_log

LINES = [
    LogLine("Round 1", tone="heading", player_text="Round 1"),
    LogLine("Mira hits Secret 3", ("d20 9 against secret AC",), "hit", "Mira hits Goblin", ("d20 9",)),
    LogLine("A secret door is here", tone="note"),
]


def test_markdown_for_the_gm():
    assert markdown("Crypt", LINES) == (
        "# Crypt\n\n## Round 1\n\n"
        "- Mira hits Secret 3\n  - d20 9 against secret AC\n- *A secret door is here*\n"
    )


@pytest.mark.parametrize("written", [markdown, html])
def test_the_players_get_only_their_own_text(written):
    text = written("The secret lich", LINES, players=True)
    assert "Mira hits Goblin" in text
    assert "d20 9" in text
    assert "secret" not in text.lower()


def test_what_users_typed_stays_text():
    lines = [LogLine("1. <b>*x*</b> [a](b)\n# c", ("- <i>",))]
    assert (
        markdown("_t_", lines)
        == "# \\_t\\_\n\n- 1\\. \\<b\\>\\*x\\*\\</b\\> \\[a\\](b) \\# c\n  - \\- \\<i\\>\n"
    )
    page = html("</title><u>", lines)
    assert "&lt;b&gt;" in page
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>"))


def test_a_right_to_left_name_is_fenced_off_from_its_sentence():
    lines = [LogLine("דוד hits משה for 6", ("+2 דוד 3",))]
    for text in (markdown("Crypt", lines), html("Crypt", lines)):
        assert "&lrm;דוד&lrm; hits &lrm;משה&lrm; for 6" in text and "+2 &lrm;דוד&lrm; 3" in text


def test_the_ending_chooses_the_format(tmp_path):
    write_log(tmp_path / "log.HTML", "Zoë", LINES)
    write_log(tmp_path / "log.md", "Zoë", LINES)
    assert (tmp_path / "log.HTML").read_text(encoding="utf-8") == html("Zoë", LINES)
    assert (tmp_path / "log.md").read_text(encoding="utf-8") == markdown("Zoë", LINES)
