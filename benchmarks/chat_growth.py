"""How `import` grows with a chat, and what a second `versus` costs: `python benchmarks/chat_growth.py [FORM...]`.

A year of chat has six players, three games and 50,000 other messages. Ten times that has ten times the players and the
talk, as no game is ten years old. Runs on Linux and macOS, and needs 500 MB of disk.
"""

import csv
import json
import os
import random
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import cache
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

from peers import AUTORDLE, run

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

MOST_GROWTH, MOST_MEGABYTES, MOST_VERSUS = 12, 400, 2
DAYS = [date(2024, 1, 1) + timedelta(days=days) for days in range(365)]
NAMES = ["Ann", "Bo Li", "Zoë 🎉", "+44 7700 900123", "Dmitri - work", "أمل"]
TALK = ["ha", "Wordle 2 was hard", "see you at 7:41: don't be late", "4/6 again 🟩", "that one\nwas unfair & <cruel>"]
# Each game's boards, guesses and first day. The shares are written here, apart from the code that is measured.
GAMES = {
    "wordle": (1, 6, date(2021, 6, 19)),
    "quordle": (4, 9, date(2022, 1, 24)),
    "octordle": (8, 13, date(2022, 1, 24)),
}
MARKS = ["🟥", *(f"{digit}\ufe0f\u20e3" for digit in range(1, 10)), *"🔟🕚🕛🕐"]
MARK_NAMES = "large_red_square one two three four five six seven eight nine keycap_ten clock11 clock12 clock1"
SLACK_NAMES = dict(zip(MARKS, MARK_NAMES.split(), strict=True))
SLACK_NAMES |= {"🟩": "large_green_square", "🟨": "large_yellow_square", "⬛": "black_large_square"}


class Post(NamedTuple):
    time: datetime
    player: int
    text: str
    game: str | None = None
    turns: int = 0
    """A loss counts as the limit plus one."""

    @property
    def name(self) -> str:
        group, place = divmod(self.player, len(NAMES))
        return f"{NAMES[place]} {group}" if group else NAMES[place]


def result(game: str, day: date, chance: random.Random) -> tuple[str, int]:
    """A share text, and the turns that it took."""
    boards, limit, first_day = GAMES[game]
    number, turns = (day - first_day).days, chance.sample(range(2, limit + 2), boards)
    if game == "wordle":
        rows = [*["⬛🟨⬛⬛🟩"] * (turns[0] - 1), "🟩🟩🟩🟩🟩"][:limit]
        score = f"{turns[0] if turns[0] <= limit else 'X'}/6{chance.choice(['', '*'])}"
        return "\n".join([f"Wordle {number:,} {score}", "", *rows]), turns[0]
    marks = [MARKS[turn if turn <= limit else 0] for turn in turns]
    pairs = "\n".join("".join(marks[at : at + 2]) for at in range(0, boards, 2))
    if game == "quordle":
        return f"🙂 Daily Quordle {number}\n{pairs}\nm-w.com/games/quordle/", max(turns)
    return f"Daily Octordle #{number}\n{pairs}\nScore: {sum(turns)}", max(turns)


def year_of_chat(times: int = 1) -> Iterator[Post]:
    chance, players, talk = random.Random(2024), range(len(NAMES) * times), 50_000 * times
    for count, day in enumerate(DAYS):
        noon = datetime(day.year, day.month, day.day, 12)
        lines = talk * (count + 1) // len(DAYS) - talk * count // len(DAYS)
        posts = [Post(noon, chance.choice(players), chance.choice(TALK)) for _ in range(lines)]
        for player in players:
            for game in GAMES:
                if chance.random() < 0.95:
                    text, turns = result(game, day, chance)
                    posts.append(Post(noon, player, chance.choice(["", "phew\n"]) + text, game, turns))
        chance.shuffle(posts)
        yield from (post._replace(time=noon + timedelta(seconds=at)) for at, post in enumerate(posts))


def whatsapp_iphone(posts: Iterable[Post], path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("_chat.txt", "w") as file:
        for post in posts:
            file.write(f"[{post.time:%d/%m/%Y, %H:%M:%S}] {post.name}: {post.text}\r\n".encode())


def whatsapp_android(posts: Iterable[Post], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("1/1/24, 9:00\u202fAM - Ann created this group\n")
        file.writelines(f"{post.time:%m/%d/%y, %I:%M}\u202fPM - {post.name}: {post.text}\n" for post in posts)


def write_messages(messages: Iterable[object], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('{"name": "Friends", "messages": [')
        file.writelines(f"{',' if at else ''}\n{json.dumps(message)}" for at, message in enumerate(messages))
        file.write("]}")


def telegram(posts: Iterable[Post], path: Path) -> None:
    def message(post: Post) -> object:
        first, space, rest = post.text.partition(" ")
        pieces = [{"type": "bold", "text": first}, {"type": "plain", "text": space + rest}]
        sender = {"type": "message", "date": post.time.isoformat(), "from": post.name, "from_id": f"user{post.player}"}
        return sender | {"text": [pieces[0], space + rest] if post.player % 2 else post.text, "text_entities": pieces}

    write_messages(map(message, posts), path)


def discord(posts: Iterable[Post], path: Path) -> None:
    def message(post: Post) -> object:
        author = {"id": str(post.player), "name": f"user{post.player}", "nickname": post.name, "isBot": False}
        author |= {"discriminator": "0000", "color": None, "roles": [], "avatarUrl": f"avatars/{'0' * 80}.png"}
        empty: dict[str, list[str]] = {
            key: [] for key in ("attachments", "embeds", "stickers", "reactions", "mentions")
        }
        fields = {"type": "Default", "timestamp": post.time.isoformat(), "timestampEdited": None, "isPinned": False}
        return {**fields, "content": post.text.replace("*", "\\*"), "author": author, **empty}

    write_messages(map(message, posts), path)


def slack(posts: Iterable[Post], path: Path) -> None:
    names = {}

    def message(post: Post) -> object:
        names[user := f"U{post.player}"] = post.name
        text = post.text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        for emoji, name in SLACK_NAMES.items():
            text = text.replace(emoji, f":{name}:")
        return {"type": "message", "user": user, "ts": f"{post.time.timestamp():.6f}", "text": text}

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for day, of_day in groupby(posts, lambda post: post.time.date()):
            archive.writestr(f"games/{day}.json", json.dumps(list(map(message, of_day))))
        users = [{"id": user, "profile": {"display_name": name}} for user, name in names.items()]
        archive.writestr("users.json", json.dumps(users))


def imessage(posts: Iterable[Post], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for post in posts:
            read = " (Read by you after 2 minutes)" if post.player % 2 else ""
            tapbacks = "Tapbacks:\nLoved by Me\n" if post.turns == 2 else ""
            file.write(f"{post.time:%b %d, %Y %I:%M:%S %p}{read}\n{post.name}\n{post.text}\n{tapbacks}\n")


def copied_on_a_mac(posts: Iterable[Post], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for name, own in groupby(posts, lambda post: post.name):
            file.writelines([f"{name}:\n", *(f"\t{post.text}\n" for post in own), "\n"])


def messenger(posts: Iterable[Post], path: Path) -> None:
    """Facebook splits a chat into files, writes the newest first, and writes each byte of UTF-8 as a character."""

    def message(post: Post) -> object:
        name, text = (one.encode().decode("latin-1") for one in (post.name, post.text))
        return {"sender_name": name, "timestamp_ms": int(post.time.timestamp() * 1000), "content": text}

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for month, of_month in groupby(posts, lambda post: post.time.month):
            chat = {"participants": [], "messages": [*map(message, of_month)][::-1]}
            archive.writestr(f"inbox/friends/message_{13 - month}.json", json.dumps(chat))


def groupme(posts: Iterable[Post], path: Path) -> None:
    def message(post: Post) -> str:
        sender = {"name": post.name, "sender_id": str(post.player), "sender_type": "user", "system": False}
        return json.dumps({"attachments": [], "created_at": int(post.time.timestamp()), **sender, "text": post.text})

    # The newest comes first. Each day waits compressed, since a child process's peak memory includes its parent's.
    days = groupby(posts, lambda post: post.time.date())
    packed = [zlib.compress(",".join([*map(message, of_day)][::-1]).encode()) for _, of_day in days]
    with path.open("wb") as file:
        file.writelines((b"," if at else b"[") + zlib.decompress(day) for at, day in enumerate(reversed(packed)))
        file.write(b"]")


def sheet(posts: Iterable[Post], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([post.time.date(), post.name, post.game, post.turns] for post in posts if post.game)
        csv.writer(file).writerows([["Date", "Player", "Game", "Guesses"], *rows])


FORMS: dict[str, Callable[[Iterable[Post], Path], None]] = {
    write.__name__: write
    for write in (
        *(whatsapp_iphone, whatsapp_android, imessage, copied_on_a_mac),
        *(telegram, slack, discord, messenger, groupme, sheet),
    )
}


@cache
def game_of(game: str, turns: int) -> Game:
    """A game that takes so many turns, or is lost if they pass the limit."""
    rules = rules_for(game)
    answers = ("plump", "crane", "vivid", "fuzzy", "geese", "light", "mamma", "world")[: rules.boards]
    referee = Referee(rules, Puzzle(answers))
    for word in [*["salet"] * (turns - rules.boards), *answers][: rules.guesses]:
        referee.submit(word)
    return Game(rules, referee.read())


def store_dailies() -> dict[tuple[str, date], int]:
    """Store a daily of the bot's for each game and day, and give the turns of each."""
    chance, taken = random.Random(1), {}
    with closing(Store()) as store:
        store._open().execute("PRAGMA synchronous = OFF")  # Scratch data need not wait for the disk.
        for (name, (boards, limit, _)), day in product(GAMES.items(), DAYS):
            taken[name, day] = chance.randint(boards + 2, limit + 1)
            game = game_of(name, taken[name, day])
            outcome = Outcome(game, day=day, number=game.rules.number_on(day), player="bot")
            store.save(Slot(game.rules, Source.DAILY, day), outcome)
    return taken


def import_is_within_limits(form: str, folder: Path) -> bool:
    usages = []
    for times in (1, 10):
        os.environ["AUTORDLE_HOME"] = str(folder / f"{form}-{times}")
        FORMS[form](year_of_chat(times), chat := folder / "chat")
        usages.append(usage := run([*AUTORDLE, "import", str(chat), "--json"]))
        added, megabytes = json.loads(usage.output)["added"], chat.stat().st_size / 1e6
        print(f"{form}, a file of {megabytes:.1f} MB, {added:,} results: {usage.cpu:.1f} s, {usage.megabytes:.0f} MB")
    year, tenfold = usages
    print(f"{form}: ten times the chat takes {tenfold.cpu / year.cpu:.1f} times the CPU", flush=True)
    return tenfold.cpu <= MOST_GROWTH * year.cpu and tenfold.megabytes <= MOST_MEGABYTES


def versus_is_within_limit(folder: Path) -> bool:
    os.environ["AUTORDLE_HOME"] = str(folder / "versus")
    whatsapp_android(year_of_chat(), chat := folder / "chat")
    store_dailies()
    run([*AUTORDLE, "import", str(chat)])
    run([*AUTORDLE, "versus"])
    versus, stats = (min(run([*AUTORDLE, command]).cpu for _ in range(5)) for command in ("versus", "stats"))
    print(f"A second versus: {versus:.2f} s against {stats:.2f} s for stats, a ratio of {versus / stats:.2f}")
    return versus <= MOST_VERSUS * stats


def main() -> None:
    if unknown := set(sys.argv[1:]) - FORMS.keys():
        sys.exit(f"There is no form {unknown.pop()!r}; choose from {', '.join(FORMS)}.")
    with tempfile.TemporaryDirectory() as folder:
        over = [
            f"import of {form}" for form in sys.argv[1:] or FORMS if not import_is_within_limits(form, Path(folder))
        ]
        over += [] if versus_is_within_limit(Path(folder)) else ["versus"]
    if over:
        sys.exit(f"Over the limit: {', '.join(over)}.")


if __name__ == "__main__":
    main()
