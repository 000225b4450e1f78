from datetime import date

import pytest
from rig import autordle

from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
from autordle.solvers.referee import Puzzle

WORDLE = rules_for("wordle")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "date,number,word\n2024-03-02,987,crane\n2024-03-13,998,board\n",
        "My Wordle log\r\n\r\nDate;No.;Answer\r\n02.03.2024;#987;CRANE\r\n;;\r\n13.03.2024;#998;Board\r\n",
        "word\tdate\ncrane\t3/2/2024\nboard\t3/13/2024",
        'Puzzle,Solution,Notes\n987,crane,"easy, really"\n998.0,board,',
        'date,word\n"March 2, 2024",crane\n13 Mar 2024,board',
        "2024/03/02,crane\n2024-03-13 00:00:00,board",
        "Day,Answer\n2024-03-02,crane\n2024-03-13,board",
        "Wordle #,Tries,Answer\n987,4,crane\n998,3,board",
        "sep=;\ndate;word\n45353;crane\n20240313;board",
        'Date,Wordle #,Wordle Answer\n"March 2, 2024",987,CRANE\n"March 13, 2024",998,BOARD',
        "date,problem #,answer\nMar. 02,987,CRANE\nMar. 13,998,BOARD",
        "word,occurrence,day\ncrane,1.5e-06,987.0\nboard,3e-07,998.0",
        "Datum;Woord\n2-3-2024;crane\n13-3-2024;board",
        "Index,ID,Played on,Mode,Opener,Result,Target\n"
        "0,55,2024-03-02,daily,salet,4,crane\n1,9,2024-03-13,daily,roate,3,board",
        "No.,Date,Word\n1,2024-03-02,crane\n2,2024-03-13,board",
        "Year,Month,Day,Word\n2024,3,2,crane\n2024,3,13,board",
        "2024-03-02,crane,4\n2024-03-13,board,3",
        "2024-03-02,crane\ndate,word\n2024-03-13,board",
        "Exported,2024-04-01\nOwner,Alice\ndate,word\n2024-03-02,crane\ndate,word\n2024-03-13,board",
        "March 2, 2024,crane\nMarch 13, 2024,board",
        'date,word,notes\n2024-03-02,crane,"hard one\n2024-03-13,board,"easy',
        'date,word,notes\n2024-03-02,crane,"hard one,\nreally"\n2024-03-13,board,easy',
        "| Date | Answer |\n|---|:---:|\n| Sat, March 2nd 2024 | **CRANE** |\n| Wed, March 13th 2024 | **BOARD** |",
        "Mar 02 2024 Day 987 CRANE\nMar 13 2024 Day 998 BOARD",
        "Every Wordle answer\n\nMarch 2 (#987): CRANE\nMarch 13 (#998): BOARD",
        "Wordle 987 - Saturday, March 2, 2024 - CRANE\nWordle 998 - Wednesday, March 13, 2024 - BOARD",
        "CRANE #987 03/02/24\nBOARD #998 03/13/24",
        "Mar\u00a002 2024 Day 987 CRANE\nMar 13 2024 Day 998 BOARD",
        "number,word\n9.87E+02,crane\n9.98E+02,board",
        '```json\n// Mine\n{"987": "crane", "998": "board"}\n```\n',
        "date,word\n2024-03-02,crane,tough\n2024-03-13,board,quick",
        "Answers\n2024-03-02,crane\n2024-03-13,board",
        "987. crane\n998. board",
        "Wordle 987,CRANE\nWordle 998,BOARD",
        "Date        Wordle Answer\n2024-03-02  crane\n2024-03-13  board",
        "date word\n2024-03-02 crane\n2024-03-13 board",
        '{"2024-03-02": "crane", "2024-03-13": "board"}',
        '{"crane": 987, "board": 998}',
        '{"987": {"word": "crane"}, "998": {"word": "board"}}',
        '{"2024": {"2024-03-02": "crane", "2024-03-13": "board"}}',
        '[["2024-03-02", "crane"], ["2024-03-13", "board"]]',
        '{"count": 2, "data": [{"day": 987, "answer": "crane"}, {"answer": "board", "day": 998}]}',
        '{"date": {"0": 1709337600000, "1": 1710288000000}, "word": {"0": "crane", "1": "board"}}',
        'const past = [{"date": "2024-03-02T00:00:00Z", "word": "crane"}, {"date": "2024-03-13", "word": "board"}];',
        '{"id": 5, "solution": "crane", "print_date": "2024-03-02", "days_since_launch": 987, "editor": "Tracy"}\n'
        '{"id": 6, "solution": "board", "print_date": "2024-03-13", "days_since_launch": 998, "editor": "Tracy"}\n',
    ],
)
def test_a_puzzle_file_reads_the_same_however_it_was_saved(saved, text, encoding):
    puzzles = read_puzzles(saved(text, encoding), WORDLE).puzzles
    assert [(puzzle.day, *puzzle.answers) for puzzle in puzzles] == [
        (date(2024, 3, 2), "crane"),
        (date(2024, 3, 13), "board"),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("crane\nmoist\nboard\nplumb", "crane moist board plumb"),
        ("board\ncrane", "board crane"),
        ("crane\nwords\nplumb", "crane words plumb"),
        ("Words\ncrane\nboard", "crane board"),
        ("Wordle answers\ncrane\nboard", "crane board"),
        ("crane, moist, board", "crane moist board"),
        ("crane,no\nboard,yes", "crane board"),
        ("word,tries\ncrane,4\nboard,3", "crane board"),
        ("Index,Word\n1,crane\n2,board", "crane board"),
        ("date,word\n,crane\n,board", "crane board"),
        ('["words", "board", "crane"]', "words board crane"),
        ('{"answers": ["board", "crane"], "guesses": ["aahed"]}', "board crane"),
    ],
)
def test_words_with_no_days_are_all_played(saved, text, words):
    file = read_puzzles(saved(text), WORDLE)
    assert (file.puzzles, file.skipped_on(None)[0]) == ([Puzzle((word,)) for word in words.split()], 0)


@pytest.mark.parametrize(
    "text",
    [
        "board,crane,vivid,fuzzy\nlight,board,moist,cigar",
        "board crane vivid fuzzy\nlight board moist cigar",
        "Top left,Top right,Bottom left,Bottom right\nboard,crane,vivid,fuzzy\nlight,board,moist,cigar",
        "Day,Answers,,,\n1407,board,crane,vivid,fuzzy\n1408,light,board,moist,cigar",
        "word2,word1,word3,word4\ncrane,board,vivid,fuzzy\nboard,light,moist,cigar",
        "Dec 1, 2025: BOARD, CRANE, VIVID, FUZZY\nDec 2, 2025: LIGHT, BOARD, MOIST, CIGAR",
        'Day,Answers\n1407,"board, crane, vivid, fuzzy"\n1408,"light, board, moist, cigar"',
        "2025-12-01,daily,board,crane,vivid,fuzzy\n2025-12-02,daily,light,board,moist,cigar",
        '{"1407": ["board", "crane", "vivid", "fuzzy"], "1408": ["light", "board", "moist", "cigar"]}',
    ],
)
def test_the_boards_keep_their_order(saved, text):
    found = [" ".join(puzzle.answers) for puzzle in read_puzzles(saved(text), rules_for("quordle")).puzzles]
    assert found == ["board crane vivid fuzzy", "light board moist cigar"]


@pytest.mark.parametrize(
    "text",
    [
        "cran\ncrane\nmoist",
        "crane\nMarch 2024\nmoist",
        "Day 986 was LIGHT\n987 crane\n988 moist",
        "987a,light\n987,crane\n988,moist",
    ],
)
def test_an_odd_line_is_neither_played_nor_lost(saved, text):
    file = read_puzzles(saved(text), WORDLE)
    assert ([puzzle.answers for puzzle in file.puzzles], file.skipped_on(None)[0]) == ([("crane",), ("moist",)], 1)


def test_numbers_of_another_mode_are_refused(saved):
    with pytest.raises(InputError, match="check --mode"):
        read_puzzles(saved("2025-12-01,1407,plump,crane,vivid,fuzzy"), rules_for("quordle", "extreme"))


@pytest.mark.usefixtures("quick_solver")
@pytest.mark.parametrize(
    "command",
    [["replay", "wordle", "--no-browser"], ["bench", "wordle"], ["report", "wordle", "--strategy", "weighted,trish"]],
)
def test_each_skipped_row_is_counted_with_its_reason(saved, home, monkeypatch, command):
    monkeypatch.chdir(home)
    file = saved("number,word\n987,crane\n987a,moist\n988,\n989,cran\n,zesty\n9999,shave\n987,crane\n")
    run = autordle(*command, "--puzzles", file)
    told = " ".join(run.err.split())
    assert (run.code, told.count("Skipping 1 row")) == (0, 6)
    assert all(f"(line {line}: " in told for line in range(3, 9))
    assert command[0] == "report" or "6 skipped" in run.out or "6 rows skipped" in run.out


@pytest.mark.usefixtures("quick_solver")
def test_a_range_counts_the_rows_that_could_be_in_it(saved):
    file = saved("CRANE 987\nMOIST 987a\nPLUMB 988\nZESTY\nCRAN 990\n")
    run = autordle("replay", "wordle", "987..988", "--no-browser", "--puzzles", file)
    assert "2 won, 0 lost, 0 failed, 1 skipped" in run.out


@pytest.mark.usefixtures("quick_solver")
def test_two_answers_for_a_day_are_refused_when_it_is_asked_for(saved):
    command = ["--no-browser", "--puzzles", saved("date,word\n2025-11-05,short\n2025-11-05,guise\n2025-11-07,peril")]
    autordle("replay", "wordle", "1600", *command).fails(2, "SHORT at line 2", "GUISE at line 3")
    autordle("replay", "wordle", *command).fails(2, "line 2", "line 3")
    assert autordle("replay", "wordle", "1602", *command).code == 0
    saved("date,word\n2025-11-05,short\n2025-11-05,guise")
    autordle("replay", "wordle", "1600", *command).fails(2, "line 2", "line 3")


def test_a_row_with_a_missing_answer_is_skipped_and_counted(saved):
    text = "number,word1,word2,word3,word4\n1,crane,,moist,fuzzy\n2,crane,light,moist,fuzzy\n3,crane,light\n"
    rows = saved("number,row1,row2\n2,swear,skulk", name="rows.csv")
    file = read_puzzles(saved(text), rules_for("quordle", "rescue"), rows)
    assert (len(file.incomplete), [puzzle.prefilled for puzzle in file.puzzles]) == (2, [("swear", "skulk")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,word\n02/03/2024,crane", "line 2: '02/03/2024' is ambiguous"),
        ("date,word\n2020-01-01,crane", "line 2: 2020-01-01 is before Wordle began"),
        ("date,word\n2999-01-01,crane", "in the future"),
        ("date,word\nsoon,crane", "line 2: 'soon' is not a date"),
        ("date,number,word\n2024-03-02,5,crane", "#5 was on 2021-06-24"),
        ("date,word\n2024-03-02,cranes", "line 2: 'cranes'"),
        ("date,word1,word2\n2024-03-02,crane,moist", "2 answer columns"),
        ("date,word\n", "no complete puzzle"),
        ("", "no column of words"),
        ("date,word\nMarch 2,crane", "has no year"),
        ("2024-03-02,crane,moist\n2024-03-03,light,plumb", r"2 answer columns \(2, 3\)"),
        ('[{"word": "crane"},\n{"word": }]', "line 2: this is not valid JSON"),
        ('{"easy": ["crane"], "hard": ["fuzzy"]}', "both 'easy' and 'hard'"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a text file"),
        ("PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_a_bad_puzzle_file_is_refused_by_name(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_puzzles(saved(text), WORDLE)


@pytest.mark.parametrize("end", ["", "\n"])
@pytest.mark.parametrize(
    ("note", "encoding"), [("très dur à voir", "mac_roman"), ("Šťastný", "cp1250"), ("むずかしい、単語", "shift_jis")]
)
def test_a_note_in_another_code_page_spoils_no_row(saved, note, encoding, end):
    path = saved(f"date,word,note\n2024-03-02,crane,{note}{end}", encoding)
    assert [puzzle.answers for puzzle in read_puzzles(path, rules_for("wordle")).puzzles] == [("crane",)]


@pytest.mark.parametrize(
    "text",
    [
        "Month,Day,Word\nMarch,10,crane\nMarch,11,moist",
        "10 03 2024 crane\n11 03 2024 moist",
        "Answers of March 2024\nDay,Word\n10,crane\n11,moist",
        '{"2024": {"03": {"10": "crane", "11": "moist"}}}',
    ],
)
def test_a_day_of_the_month_is_not_taken_for_a_puzzle_number(saved, text):
    with pytest.raises(InputError, match="days of a month or puzzle numbers"):
        read_puzzles(saved(text), rules_for("wordle"))


@pytest.mark.parametrize(
    "rows",
    [
        "#N/A,2024-03-10,crane\n---,2024-03-11,moist",
        "#REF!,2024-03-10,crane\n########,2024-03-11,moist",
        '995,2024-03-10,crane,"a\n996,2024-03-11,moist,b"',
    ],
)
def test_no_row_passes_for_a_comment_or_a_note(saved, rows):
    file = read_puzzles(saved(f"number,date,word,note\n{rows}\n997,2024-03-12,light\n"), rules_for("wordle"))
    assert [(one.day.day, *one.answers) for one in file.puzzles] == [(10, "crane"), (11, "moist"), (12, "light")]


def test_rows_of_another_mode_are_skipped_and_counted(saved):
    path = saved("mode,words\ndaily,plump crane vivid fuzzy\nchill,about above badge baker\n")
    file = read_puzzles(path, rules_for("quordle", "chill"))
    assert ([one.answers[0] for one in file.puzzles], file.skipped_on(None)[0]) == (["about"], 1)
    assert "check --mode" in read_puzzles(path, rules_for("quordle", "extreme")).notices[0]


def test_pre_filled_rows_that_fit_no_puzzle_are_named(saved):
    rows = saved("number,row1,row2\n2,swear,skulk", name="rows.csv")
    file = read_puzzles(saved("number,words\n3,plump crane vivid fuzzy"), rules_for("quordle", "rescue"), rows)
    assert "For 1 of the 1 puzzles" in file.notices[0]
