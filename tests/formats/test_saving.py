import os
import sys
from unittest.mock import Mock

import pytest

from battleboard.formats.saving import save_bytes


@pytest.mark.parametrize("refusal", [None, OSError()])
def test_macos_is_asked_for_a_full_sync_and_else_a_plain_one(tmp_path, monkeypatch, refusal):
    full, plain = Mock(side_effect=refusal), Mock()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", Mock(fcntl=full, F_FULLFSYNC=51))
        patch.setattr(os, "fsync", plain)
        save_bytes(tmp_path / "log.md", b"kept")
    assert (full.call_args.args[1], plain.called) == (51, refusal is not None)
    assert (tmp_path / "log.md").read_bytes() == b"kept"
