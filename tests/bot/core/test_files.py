"""A file that cannot be written leaves the old one whole, and the failure names its cause."""

import errno
import os
import pickle
import subprocess
from pathlib import Path

import pytest
from rig import COMMAND, autordle

from autordle.bot import Bot
from autordle.bot.core.errors import sentence
from autordle.bot.core.files import replacing
from autordle.solvers import InputError

pytestmark = pytest.mark.usefixtures("quick_solver")


def test_a_full_disk_is_named_and_the_old_file_stays(tmp_path):
    (file := tmp_path / "games.csv").write_text("old")
    with pytest.raises(OSError) as failure, replacing(file) as draft:
        draft.write_text("ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert sentence(failure.value).startswith(f"The disk that holds {file} is full; free some space")
    assert (file.read_text(), [*tmp_path.iterdir()]) == ("old", [file])


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and modes")
def test_a_link_and_a_files_mode_outlast_the_writing(tmp_path):
    (file := tmp_path / "games.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(file)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_export_to_a_full_device_says_so():
    autordle("stats", "--csv", "/dev/full").fails(3, "/dev/full is full")


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    "command", ["stats --all --csv old.csv", "report -o old.html", "bench wordle -n 3 --csv old.csv"]
)
def test_an_export_that_fails_leaves_the_old_file(tmp_path, command):
    import resource

    autordle("replay", "wordle", "5", "--answers", "metal", "--no-browser")
    (file := tmp_path / command.split()[-1]).write_text("old")
    done = subprocess.run(
        [*COMMAND, *command.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert (done.returncode, file.name in done.stderr) == (3, True), done.stderr
    assert (file.read_text(), [*tmp_path.iterdir()]) == ("old", [file])


def test_an_error_has_a_cause_and_a_fix_in_another_process_too():
    with pytest.raises(InputError) as failure:
        Bot().play("wordle", url="a; b")
    for error in (failure.value, pickle.loads(pickle.dumps(failure.value))):
        assert (error.cause, error.fix) == ("'a; b' is not a web address", "start it with http:// or https://")
        assert error.args == (str(error),) == (f"{error.cause}; {error.fix}.",)
