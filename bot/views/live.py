"""What a terminal shows while a run goes on: one line between games, and the whole screen during one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich.console import Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from autordle.bot.core.signals import around_suspension
from autordle.bot.core.text import harmless, on_one_line
from autordle.bot.events import Event, Looked, Notice, Progress
from autordle.bot.play.breakdown import board_notes, caption
from autordle.bot.play.scene import Scene
from autordle.bot.views.boards import boards
from autordle.bot.views.output import Output

_REFRESHES = 8
_NOTICES = 2
_ROOM_FOR_LAST_TURN = 24
"""A terminal with fewer lines needs them all for the reason and the boards."""
_LINES_ABOVE, _NOTES = 5, 5
"""The lines kept above the boards and beneath each, so that the boards stay put as reasons come and go."""


class LiveView:
    """Draws a run in the terminal.

    Unless it `shows_games`, it shows only notices and one status line, which gives no answer away.
    """

    def __init__(self, output: Output, *, shows_games: bool = False) -> None:
        self._output, self._shows_games = output, shows_games
        self._scene, self._spinner = Scene(), Spinner("dots" if output.emoji else "line", Text())
        self._progress: Progress | None = None
        self._live: Live | None = None
        self._undo = ExitStack()
        self._fills_screen = self._is_closed = False
        self._held: list[str] = []
        """Notices given while a game fills the screen. They are printed once the normal screen is back."""

    def hear(self, event: Event) -> None:
        self._scene.hear(event)
        if isinstance(event, Progress):
            self._progress = event if event.done < event.total else None
        # A game is drawn on the terminal's alternate screen, as nothing else survives a resize. A game without a page
        # is over too soon to need that.
        on_page = self._fills_screen or isinstance(event, Looked)
        fills_screen = self._shows_games and on_page and self._scene.game is not None
        if fills_screen != self._fills_screen or not (fills_screen or self._scene.doing or self._progress):
            self.stop()
        self._fills_screen = fills_screen
        if fills_screen:
            self._scene.explain()
        if isinstance(event, Notice):
            self._held.append(event.text)
            if not fills_screen:
                self.stop()
        self._start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Remove the live display for the length of a block, so that something can be printed."""
        self.stop()
        yield
        self._start()

    def stop(self) -> None:
        """Remove the live display, and print the notices that were waiting for that."""
        if self._live:
            self._undo.close()
            self._live.stop()
        self._live, self._fills_screen = None, False
        while self._held:
            self._output.notify(self._held.pop(0))

    def close(self) -> None:
        self.stop()
        self._is_closed = True

    def _start(self) -> None:
        """Start the live display, if there is something to show and the output is a terminal."""
        console = self._output.console if self._fills_screen else self._output.errors
        wanted = not self._is_closed and (self._fills_screen or self._scene.doing or self._progress)
        if wanted and self._live is None and console.is_terminal:
            self._live = Live(
                console=console,
                get_renderable=self._screen if self._fills_screen else self._line,
                screen=self._fills_screen,
                transient=True,
                refresh_per_second=_REFRESHES,
                redirect_stdout=False,
            )
            self._live.start(refresh=True)
            self._undo.enter_context(around_suspension(self.paused))

    def _line(self) -> RenderableType:
        """Draw the status line: a spinner, any progress bar, and the current work."""
        line, progress = Table.grid(padding=(0, 1)), self._progress
        cells: list[RenderableType] = [self._spinner]
        if progress:
            cells += [Text(on_one_line(progress.task)), ProgressBar(progress.total, progress.done, width=20)]
            cells.append(Text(f"{progress.done:,}/{progress.total:,}"))
        line.add_row(*cells, Text(self._scene.doing, no_wrap=True, overflow="crop"))
        return line

    def _screen(self) -> RenderableType:
        """Draw the whole screen: the status line, the last turn, the next choice with its reason, and the boards."""
        scene, console = self._scene, self._output.console
        game, facts, thought, plain = scene.game, scene.boards, scene.thought, self._output.plain
        if game is None:
            return Text()
        stage = "   ".join(filter(None, [scene.stage, scene.score or scene.strategy]))
        above = [Text.assemble((scene.title, "bold"), f"   {stage}")]
        if console.height >= _ROOM_FOR_LAST_TURN:
            above += [Text(f"{word}  {outcome}", "dim") for word, outcome in scene.turns[-1:] if outcome] or [Text()]
        above += [Text(harmless(text), "yellow") for text in self._held[-_NOTICES:]]
        above.append(Text.assemble((thought.choice, "bold"), f". {thought.why}" if thought.choice else ""))
        above.append(Text(caption(thought.word, thought.detail), "cyan"))
        lines = [line for text in above for line in text.wrap(console, console.width)]
        lines += [Text()] * (_LINES_ABOVE - len(lines))
        notes = [
            [state, *board_notes(thought.detail, number, plain=plain or not self._output.emoji), *words]
            for number, (state, words) in enumerate(facts, 1)
        ]
        notes = [[*note, *[""] * _NOTES][:_NOTES] for note in notes]
        room = console.height - len(lines) - 1
        drawn = [*boards(game, console.width, plain=plain, height=room, notes=notes).split(allow_blank=True)]
        if len(drawn) > room:
            drawn[max(0, room - 1) :] = [Text("Enlarge the terminal to see more boards.", "yellow", no_wrap=True)]
        return Group(self._line(), *lines, *drawn)
