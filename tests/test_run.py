"""run.py refuses a Python that cannot work, before it installs anything."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.mark.parametrize(
    ("system", "machine", "minor", "words"),
    [
        ("darwin", "x86_64", 14, "on an Intel Mac; install Python 3.13"),
        ("darwin", "x86_64", 15, "on an Intel Mac; install Python 3.13"),
        ("linux", "x86_64", 10, "3.11 or newer"),
        ("darwin", "x86_64", 13, None),
        ("darwin", "arm64", 14, None),
        ("linux", "x86_64", 14, None),
    ],
)
def test_only_a_python_that_cannot_work_is_refused(system, machine, minor, words):
    def leave(code):
        raise SystemExit(code)

    main, said = runpy.run_path(str(Path(__file__).parent.parent / "run.py"))["main"], []
    main.__globals__.update(
        sys=SimpleNamespace(platform=system, version_info=(3, minor, 0), version=f"3.{minor}.0", exit=leave),
        platform=SimpleNamespace(machine=lambda: machine),
        say=said.append,
        make_environment=lambda _: leave("installing"),
    )
    with pytest.raises(SystemExit) as end:
        main(["--help"])
    assert end.value.code == (2 if words else "installing")
    assert words in said[0] if words else not said
