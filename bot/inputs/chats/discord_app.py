"""The daily summaries of Discord's own Wordle app, which list the group's scores under "yesterday's results".

A summary has no puzzle number, and the hour at which it is posted drifts, even past midnight. But the group's streak
rises by one a day, so all the summaries of one streak are dated together.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from statistics import median
from typing import NamedTuple

from autordle.bot.core.records import ME
from autordle.bot.inputs.chats.message import Message
from autordle.bot.inputs.share_text import Aside, Share, Turns, may_hold_result, parse_shares
from autordle.configs.rules import rules_for

_APP = "discord:1211781489931452447"
_HEADING = re.compile(r"yesterday.?s results", re.IGNORECASE)
_STREAK = re.compile(r"(\d[\d,]{0,6})[ -]day streak", re.IGNORECASE)
_SCORE_LINE = re.compile(r"^(?:[^\w\n]|:\w+:){0,9}?([1-6X])/6(?:\\?\*)?: *(.+)", re.MULTILINE | re.IGNORECASE)
_BETWEEN_PLAYERS = re.compile(r" (?=<?@\S)")
_MENTION = re.compile(r"<@!?(\d+)>")
_MOST_DRIFT = 1.5
"""Two summaries are of one streak only if their times agree with their streaks to within this many days."""


class _Summary(NamedTuple):
    message: Message
    mentions: Sequence[tuple[str, str]]
    streak: int
    """The group's streak, or 0 if the summary states none."""
    start: float
    """The time of the post less the streak, in days. It is about the same for all the summaries of one streak."""


class Summaries:
    """Sees all the messages of one export, and then gives the results in its summaries."""

    def __init__(self) -> None:
        self._summaries: list[_Summary] = []
        self._shared: list[Message] = []
        self._names: dict[str, str] = {}
        self._accounts: defaultdict[str, set[str]] = defaultdict(set)

    def take(self, message: Message, mentions: Sequence[tuple[str, str]]) -> bool:
        """Learn the names in a message and its `mentions`. Keep it and return `True` if it is a summary."""
        for name, account in [(message.sender or "", message.account), *mentions]:
            self._names[account] = name
            self._accounts[name].add(account)
        if message.account == _APP and _HEADING.search(message.text):
            with suppress(ValueError):
                sent, stated = datetime.fromisoformat(message.sent), _STREAK.search(message.text)
                streak = int(stated[1].replace(",", "")) if stated else 0
                start = sent.toordinal() + (sent.hour + sent.minute / 60) / 24 - streak
                self._summaries.append(_Summary(message, mentions, streak, start))
                return True
        if not message.fault and may_hold_result(message.text):
            self._shared.append(message)
        return False

    def results(self) -> Iterator[Message]:
        """Yield each player's result in each summary, dated by the hour at which its streak is typically posted.

        That is a day out if the export's time zone is far from the group's. Players' own share texts then correct it.
        """
        wordle = rules_for("wordle")
        dated = [
            (number, message, solved_at)
            for streak in self._streaks()
            for start in [math.floor(median(one.start for one in streak))]
            for summary in streak
            if (number := wordle.number_on(date.fromordinal(start + summary.streak - 1))) is not None
            for message, solved_at in self._scores(summary)
        ]
        shift = self._shift_by_shares(dated) if dated else 0
        for number, message, solved_at in dated:
            yield message._replace(share=Share(wordle, number + shift, solved_at, aside=Aside.SUMMARY))

    def _streaks(self) -> list[list[_Summary]]:
        streaks: list[list[_Summary]] = []
        for summary in sorted(self._summaries, key=lambda one: one.message.sent):
            last = streaks[-1][-1] if streaks else None
            if not (last and 0 < last.streak <= summary.streak and abs(summary.start - last.start) < _MOST_DRIFT):
                streaks.append([])
            streaks[-1].append(summary)
        return streaks

    def _scores(self, summary: _Summary) -> Iterator[tuple[Message, Turns]]:
        """Yield a message from each player of a summary, with their score. A player is an id or a plain name."""
        for score, players in _SCORE_LINE.findall(summary.message.text):
            for player in map(str.strip, _BETWEEN_PLAYERS.split(players)):
                if mention := _MENTION.fullmatch(player):
                    name, accounts = self._names.get(f"discord:{mention[1]}", mention[1]), {f"discord:{mention[1]}"}
                else:
                    name = re.sub(r"\\(\W|_)", r"\1", player.removeprefix("@"))
                    accounts = {account for one, account in summary.mentions if one == name} or self._accounts[name]
                fault = "two accounts have that name" if len(accounts) > 1 else None
                if not accounts and name in ("Unknown", ME):  # The exporter writes "Unknown" for whoever has left.
                    fault = "the summary does not say whose it is"
                message = Message(name, "", min(accounts, default=""), summary.message.sent, fault)
                yield message, (int(score) if score.isdigit() else None,)

    def _shift_by_shares(self, dated: Sequence[tuple[int, Message, Turns]]) -> int:
        """Return the number of days, from -1 to 1, by which the summaries clearly agree best with the share texts."""
        shared = {
            (message.account, share.number): share.solved_at
            for message in self._shared
            for share in parse_shares(message.text)
            if share.rules.boards == 1 and share.aside in (None, Aside.BEFORE_TALK)
        }
        votes = Counter[int]()
        for number, message, solved_at in dated:
            for shift in (-1, 0, 1):
                if stated := shared.get((message.account, number + shift)):
                    votes[shift] += 1 if stated == solved_at else -1
        # Scores often agree by chance, so a shift needs several agreements, and the unshifted days must disagree.
        best = max((0, -1, 1), key=votes.__getitem__)
        return best if votes[best] >= 3 and votes[0] <= 0 else 0
