import json
import re
from itertools import islice, product

import pytest
from rig import autordle

from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.wordlists import MOST_WORDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "crane\nmoist",
        "MOIST\r\n\r\nCrane\r\n",
        "crane, moist,crane,",
        "# mine\ncrane # good\nmoist",
        '["crane","moist"]',
    ],
)
def test_a_word_list_reads_the_same_however_it_was_saved(saved, text, encoding):
    assert read_words(saved(text, encoding)) == ["crane", "moist"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("four\nletters", "no words of five letters, only entries such as 'four'"),
        ("# none", "no words"),
        ("crane\n" * 10**6, "5 MB"),
        ("count\n12\n3", "no words"),
    ],
    ids=range(4),
)
def test_a_bad_word_list_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_words(saved(text))


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Index,Word\n1,crane\n2,plumb", 0),
        ("My small dictionary, 2020 edition\n\nAT\nCRANE\nPLUMB\nPLUMBER", 3),
        ("Every word there is\ncrane\nplumb\nnaïve", 2),
        ("words\ncrane\nplumb", 1),
        ("at crane plumb plumber", 2),
        ("the 900\ncrane 80\nplumb 7", 1),
        ("word,kind,used\ncrane,avian,false\nplumb,other,true", 0),
        ("crane,false\nplumb,true", 0),
        ("CRANE a large wading bird\nPLUMB to sound the depth of", 0),
        ("crane\tlarge birds\nplumb\ta weight on a line\nat\tin the place of", 1),
        ("1. crane\n2. plumb", 0),
        ("// Our words\nexport const WORDS: string[] = [\n  'crane',\n  'plumb',\n]", 0),
        ("['crane', 'plumb', 'at']", 1),
        ('{"crane": 1, "plumb": 1, "at": 1}', 1),
        ('{"title": "Mine", "words": ["crane", "plumb"]}', 0),
        ('[{"word": "crane", "count": 5}, {"word": "plumb", "count": 3}]', 0),
    ],
)
def test_a_word_list_says_once_what_it_left_out(saved, text, left_out):
    path, notices = saved(text), []
    assert (
        read_words(path) == read_words(path, notices.append) == read_words(path, notices.append) == ["crane", "plumb"]
    )
    assert len(notices) <= 1
    assert re.findall(r"left out (\d+) entr", "".join(notices)) == ([str(left_out)] if left_out else [])


def test_a_word_list_is_read_again_once_it_has_changed(saved):
    assert (read_words(saved("crane")), read_words(saved("crane moist"))) == (["crane"], ["crane", "moist"])


def test_the_limit_on_words(saved):
    words = ["".join(letters) for letters in islice(product("abcdefghij", repeat=5), MOST_WORDS + 1)]
    assert len(read_words(saved(" ".join(words[1:] * 2)))) == MOST_WORDS
    with pytest.raises(InputError, match="limit of 50,000 words"):
        read_words(saved(json.dumps(words)))


@pytest.mark.parametrize("text", ["“crane”,“moist”", "“crane”\n“moist”\n", "crane\u00a0\nmoist\u00a0\n"])
def test_windows_quotes_and_spaces_are_no_letters(saved, text):
    assert read_words(saved(text, "cp1252")) == ["crane", "moist"]


@pytest.mark.parametrize(
    "text",
    [
        "A\nabout above\nB\nbadge baker beach began begin\nC\ncabin\n",
        'import x from "react";\nconst all = ["about", "above", "badge", "baker",\n"beach", "began", "begin", "cabin"];'
        '\nlog("ready");',
    ],
)
def test_a_word_list_gives_all_its_words_and_no_others(saved, text):
    assert read_words(saved(text)) == ["about", "above", "badge", "baker", "beach", "began", "begin", "cabin"]


def test_a_long_first_line_does_not_displace_the_words_below_it(saved):
    assert read_words(saved("crane moist\n" + "metal\n" * 20 + "cat\n")) == ["crane", "metal", "moist"]


def test_a_word_outside_the_dictionary_is_named(saved):
    path, notices = saved("Woord\ncrane\nmoist\nlight\n"), []
    assert read_words(path, notices.append) == ["crane", "light", "moist", "woord"]
    assert notices == [
        f"Using WOORD from {path}, which is not in Wordle's dictionary; remove any heading or misspelt word."
    ]


def test_the_first_ten_words_outside_the_dictionary_are_named(saved):
    notices = []
    read_words(saved("\n".join(["Woord", "cat", *(f"qqqq{letter}" for letter in "abcdefghijkl")])), notices.append)
    assert "left out 1 entry" in notices[0]
    assert "Using WOORD, QQQQA, " in notices[0]
    assert "QQQQI and 3 more from" in notices[0]


@pytest.mark.parametrize("flag", ["--answer-list", "--guess-list"])
def test_a_command_names_a_word_outside_the_dictionary(saved, flag):
    assert "Using WOORD" in autordle("assist", "wordle", flag, saved("Woord\ncrane\nmoist\n"), "--list").err


def test_source_code_with_two_lists_is_refused(saved):
    with pytest.raises(InputError, match="2 lists of words"):
        read_words(saved('answers = ["crane", "moist"]\nallowed = ["aahed", "aalii"]\n'))


def test_a_long_table_of_words_of_every_length_is_read(saved):
    notices, path = [], saved("word,count\ncrane,9\n" + "at,5\n" * 60_000 + "metal,2\n")
    assert read_words(path, notices.append) == ["crane", "metal"]
    assert "left out 60,000 entries" in notices[0]
    with pytest.raises(InputError, match="limit of 50,000 rows"):
        read_words(saved("crane,5\n" * 60_000))
