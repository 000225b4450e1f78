import subprocess
import sys
from pathlib import Path

import pytest
import typer

from autordle.bot.cli.app import app

RELEASED = Path(__file__).with_name("released")
RELEASED_FLAGS = (RELEASED / "released_flags.txt").read_text().splitlines()


@pytest.mark.usefixtures("short_games")
@pytest.mark.browser
def test_a_program_for_the_first_release_still_runs(home):
    program = RELEASED / "released_program.py"
    done = subprocess.run([sys.executable, program], cwd=home, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_released_flag_is_still_there():
    commands = typer.main.get_command(app).commands
    for name, *flags in map(str.split, RELEASED_FLAGS):
        assert set(flags) <= {flag for one in commands[name].params for flag in (*one.opts, *one.secondary_opts)}, name
