"""The rule for tables and lists: a column is known by its heading, or is the only one, or the file is refused."""

import random
from datetime import date, timedelta

import pytest

from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
from autordle.wordlists import load

WORDLE = rules_for("wordle")
OTHER_WORDS = ["First word", "Opener", "Start word", "My guess", "Last word", "Final guess", "Best word", "Mood"]


def read(path):
    file = read_puzzles(path, WORDLE)
    return [(one.day and str(one.day), *one.answers) for one in file.puzzles], file.notices


@pytest.mark.parametrize("other", OTHER_WORDS)
@pytest.mark.parametrize("heading", ["Target", "Word", "Today's answer"])
def test_a_known_heading_wins_and_needs_no_remark(saved, other, heading):
    path = saved(f"Date,{other},{heading}\n2026-03-01,crane,metal\n2026-03-02,crane,vivid\n")
    assert read(path) == ([("2026-03-01", "metal"), ("2026-03-02", "vivid")], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Best word,Mystery\n2026-03-01,crane,metal", "'Best word', 'Mystery'.*`answer`"),
        ("Date,First word,Score\n2026-03-01,crane,4", "only in column 'First word'.*`answer`"),
        ("Date,First word,Last word\n2026-03-01,crane,metal", "'First word', 'Last word'.*`answer`"),
        ("Seen,Played,Word\n2026-03-01,2026-03-04,crane\n2026-03-02,2026-03-05,metal", "'Seen' or 'Played'.*`date`"),
        ("500,987,crane\n501,988,metal", "column 1 or 2.*`number`"),
        ("date,word\n24/03/22,crane", "2022-03-24 or 2024-03-22"),
        ("date,word\n24/03/22,crane\n22/05/24,metal", "2022-03-24 or 2024-03-22"),
        ("date,word\nMon 03/04/2024,crane", "2024-03-04 or 2024-04-03"),
    ],
)
def test_two_readings_are_both_named(saved, text, message):
    with pytest.raises(InputError, match=message):
        read(saved(text))


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        ("24/03/22 24/03/23", "2024-03-22 2024-03-23"),
        ("22/03/24 23/03/24", "2024-03-22 2024-03-23"),
        ("24/03/22 13/05/22", "2022-03-24 2022-05-13"),
        ("24/03/02 24/05/13", "2024-03-02 2024-05-13"),
        ("03/04/24 03/13/24", "2024-03-04 2024-03-13"),
    ],
)
def test_other_rows_settle_a_date(saved, dates, days):
    found, _ = read(saved("date,word\n{},crane\n{},metal".format(*dates.split())))
    assert [day for day, _ in found] == days.split()


@pytest.mark.parametrize(
    "form",
    ["{word},{score}", "{score},{word}", "{word} {count}", "{word},{score}/6", "{word},{score},{count}"],
)
def test_scores_and_counts_are_not_days(saved, form):
    rows = [("crane", 4, 310), ("metal", 3, 120), ("vivid", 5, 45)]
    found, [notice] = read(saved("\n".join(form.format(word=a, score=b, count=c) for a, b, c in rows)))
    assert found == [(None, "crane"), (None, "metal"), (None, "vivid")]
    assert "for no day" in notice


def test_one_line_says_what_was_inferred(saved):
    path = saved("Datum,Woord\n2026-03-01,crane\n2026-03-02,metal")
    assert read(path)[1] == [
        f"Read 2 rows of {path}, for 2026-03-01 to 2026-03-02: words from column 'Woord'; dates from column 'Datum'."
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("word,count\ncrane,3\nmetal,4\nTotal,7", "crane metal"),
        ("word,count\nTotal,7\ncrane,3\nmetal,4", "crane metal"),
        ("word,share\ncrane,33.3%\nmetal,66.6%\nTOTAL,100%", "crane metal"),
        ("word,count\ncrane,3\nmetal,4\nCount,2\nAverage,3.5\nNotes,kept by hand", "crane metal"),
        ("word,count\ncrane,3\nmetal,4\ntotal,7\nplumb,1\nvivid,1\ntotal,2\ntotal,9", "crane metal plumb vivid"),
        ("crane 300\nmetal 40\nTaken from the paper", "crane metal"),
        ("word,count\ncrane,3\nmetal,4\ntotal,5", "crane metal total"),
        ("word,count\ncrane,3\nmetal,4\nvivid,7", "crane metal vivid"),
        ("crane\nmetal\ntotal", "crane metal total"),
    ],
)
def test_a_sum_or_a_note_is_not_a_word(saved, text, words):
    notices = []
    assert read_words(saved(text), notices.append) == words.split()
    assert [word for _, word in read(saved(text))[0]] == words.split()
    assert bool(notices) == (len(text.splitlines()) > len(words.split()) + 1 or "Taken" in text)


@pytest.mark.parametrize(
    "text",
    [
        "crane,large bird\nmetal,shiny stuff",
        "crane,large birds\nmetal,shiny stuff",
        "crane large bird\nmetal shiny stuff",
        "crane: large birds\nmetal: shiny stuff",
        "crane - large birds\nmetal - shiny stuff",
        "crane,bird\nmetal,solid",
        "crane,other\nmetal,other",
    ],
)
def test_a_meaning_or_a_tag_is_not_a_word(saved, text):
    path, notices = saved(text), []
    assert (read_words(path, notices.append), notices) == (
        ["crane", "metal"],
        [f"Read 2 words from column 1 of {path}."],
    )


@pytest.mark.parametrize("text", ["crane,avian\nmetal,solid", "Easy,Hard\ncrane,avian\nmetal,solid"])
def test_two_columns_of_a_list_are_refused(saved, text):
    with pytest.raises(InputError, match=r"could be in column .* or .*`word`"):
        read_words(saved(text))


def distracting_table(rng):
    """A table's text, its days and answers, and whether its answers have a plain heading."""
    words, size = load("classic_answers"), rng.randint(2, 12)
    first = date(2022, 1, 1) + timedelta(days=rng.randrange(1200))
    days, answers = [first + timedelta(days=at) for at in range(size)], rng.sample(words, size)
    heading = rng.choice(["Word", "Answer", "SOLUTION", "Target", "Mystery", "Wort", ""])
    columns = {heading: answers}
    if is_dated := rng.random() < 0.7:
        form = rng.choice(["%Y-%m-%d", "%d %b %Y", ""])
        columns["Date" if form else "Wordle #"] = [day.strftime(form) or WORDLE.number_on(day) for day in days]
    distractors = {
        **{other: rng.sample(words, size) for other in rng.sample(OTHER_WORDS, 2)},
        "Tries": [rng.randint(2, 6) for _ in days],
        "Score": [f"{rng.choice('23456X')}/6" for _ in days],
        "Players": [rng.randint(10_000, 300_000) for _ in days],
        "Notes": [rng.choice(["", "", "tough", "lucky guess", "so close"]) for _ in days],
    }
    columns |= rng.sample(sorted(distractors.items()), rng.randint(0, 4))
    names = rng.sample(list(columns), len(columns))
    rows = [names] * bool(heading) + [[columns[name][at] for name in names] for at in range(size)]
    if "Tries" in names and rng.random() < 0.5:
        for label, amount in (("Total", sum(columns["Tries"])), ("Average", f"{sum(columns['Tries']) / size:.1f}")):
            rows.append([{heading: label, "Tries": amount}.get(name, "") for name in names])
    text = "\n".join(map(rng.choice(",;\t").join, ([str(cell) for cell in row] for row in rows)))
    truth = [(str(day) if is_dated else None, answer) for day, answer in zip(days, answers, strict=True)]
    return text, truth, heading not in ("Mystery", "Wort", "")


@pytest.mark.parametrize("seed", range(4))
def test_a_table_with_distractions_is_read_rightly_or_refused(saved, seed):
    rng = random.Random(seed)
    for number in range(50):
        text, truth, is_plain = distracting_table(rng)
        path = saved(text, name=f"{number}.csv")
        for reader, right in ((lambda path: read(path)[0], truth), (read_words, sorted(word for _, word in truth))):
            try:
                assert reader(path) == right, text
            except InputError:
                assert not is_plain, text
