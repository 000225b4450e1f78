"""Loading and compiling the solver's kernels in the background, while the browser starts."""

import logging
import threading

from autordle.solvers import Solver
from autordle.solvers.search.progress import compiling_told_to

log = logging.getLogger(__name__)

PREPARING = "Preparing the solver"


class _Cancelled(BaseException):
    """It ends the compiling between two kernels. Numba would catch an ordinary exception."""


class WarmUp:
    """Runs `Solver.warm_up` on a thread of its own, from the moment that it is made."""

    def __init__(self, solver: Solver) -> None:
        self.status = PREPARING
        """What the thread is doing, in words for the user."""
        self.was_awaited = False
        """A call of `wait` has found the solver ready."""
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=[solver], name="warm-up")
        self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Wait for at most `seconds`, and return whether the solver is ready."""
        self._thread.join(seconds)
        self.was_awaited = not self._thread.is_alive()
        return self.was_awaited

    def cancel(self) -> None:
        """Stop after the kernel in hand, and wait for that. Python may crash if it exits while one is compiled."""
        self._is_cancelled = True
        self._thread.join()

    def _run(self, solver: Solver) -> None:
        try:
            with compiling_told_to(self._note_step):
                solver.warm_up()
        except (_Cancelled, Exception):  # The first guess would meet the same error, and reports it.
            log.debug("the solver's warm-up ended early", exc_info=True)

    def _note_step(self, text: str) -> None:
        if self._is_cancelled:
            raise _Cancelled
        self.status = text or PREPARING
