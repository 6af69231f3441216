from tests.qt.board.conftest import play  # noqa: F401
