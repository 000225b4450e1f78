from autordle.solvers.search import compiled
from autordle.solvers.search.progress import compiling_told_to


def test_each_step_of_compiling_is_told_once_only(monkeypatch):
    monkeypatch.setitem(compiled._JOBS, __name__, "sums")
    doubled = compiled.inner(lambda number: 2 * number)
    odd = compiled._compiled(lambda number: doubled(number) + 1)
    told = []
    with compiling_told_to(told.append):
        assert odd(3) == 7
        steps = list(dict.fromkeys(told))
        told.clear()
        assert odd(4) == 9
    assert steps == [*(f"Compiling for the first run: sums, step {step} of 2" for step in (1, 2)), ""]
    assert told == []
