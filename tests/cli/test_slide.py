import json

from support import puzzlog

PICTURED = "15 2 1 12/8 5 6 11/4 9 10 7/3 14 13 0"


def test_boards_that_a_person_can_follow():
    done = puzzlog("slide", "0 1/3 2")
    assert done.stdout.splitlines() == [
        "2 moves (the fewest possible): slide 1 2",
        "",
        "start        1) 1 left    2) 2 up",
        ". 1          1 .          1 2",
        "3 2          3 2          3 .",
    ]


def test_json_from_a_file(tmp_path):
    (tmp_path / "board").write_text("8;6;7\r\n2;5;4\r\n3;;1\r\n", "utf-16")
    record = json.loads(puzzlog("slide", tmp_path / "board", "--json").stdout)
    assert (record["length"], len(record["tiles"]), record["optimal"]) == (31, 31, True)


def test_the_pictured_board_is_unsolvable():
    done = puzzlog("slide", PICTURED)
    assert done.returncode == 1
    assert "odd number of swaps" in done.stdout
    assert json.loads(puzzlog("slide", PICTURED, "--json").stdout)["solvable"] is False


def test_too_deep_is_not_unsolvable():
    done = puzzlog("slide", "0 7 2 1/4 3 6 5", "--engine", "iddfs", "--json")
    assert (done.returncode, json.loads(done.stdout)["solvable"]) == (3, True)
    assert "more than 24 moves" in done.stderr


def test_timeout():
    done = puzzlog("slide", "8 6 7/2 5 4/3 0 1", "--engine", "iddfs", "--timeout", "0.1")
    assert (done.returncode, done.stdout) == (3, "")
    assert "0.1 s" in done.stderr


def test_a_missing_file_is_named():
    done = puzzlog("slide", "board1.txt")
    assert done.returncode == 2
    assert "Cannot read board1.txt" in done.stderr


def test_a_batch_reports_every_line_in_order():
    lines = "My boards\n1 2/0 3\n\n2 1/3 0\n1 1/3 0\n8 6 7 2 5 4 3 0 1\n"
    done = puzzlog("slide", "--batch", "-", "--json", "--jobs", 2, stdin=lines)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["line"], r["solvable"], r["length"]) for r in records] == [
        (2, True, 1),
        (4, False, None),
        (5, None, None),
        (6, True, 31),
    ]
    assert done.returncode == 2
    assert "line 5: Tile 1 appears twice" in done.stderr
