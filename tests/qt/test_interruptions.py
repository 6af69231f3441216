from tests.qt.interruptions import trial


def test_real_processes_survive_being_cancelled_and_quit_while_a_big_map_is_read(tmp_path):
    reports = list(trial(tmp_path, processes=2, walls=8500))
    assert [report.get("fault") for report in reports] == [None, None]
