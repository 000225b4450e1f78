"""Settings in three layers: the shipped defaults, the user's file, then flags."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError

from autordle.configs.errors import ConfigError
from autordle.configs.files import is_shipped, read_text, shipped_yaml
from autordle.configs.rules import games
from autordle.configs.schema import Config, NotifySettings, WordKind

_MAX_CHARACTERS = 50_000
"""The shipped settings, with all three sites, take about 10,000."""
_MAX_VALUES = 20_000
"""An alias counts as all that it stands for."""
_ADDRESS = re.compile(r"(?<=://)\S+")
"""The part of an address after `://`, which messages hide because it may hold a secret.

For the same reason the libraries' own errors, which quote the file, are not chained to ours.
"""


def load_config(path: Path | Mapping[str, Any] | None = None, flags: Mapping[str, object] | None = None) -> Config:
    """The settings from the user's file, or from a mapping of the same shape.

    `flags` maps dotted keys to values, where `None` means that the flag was not given.
    """
    data = _shipped()
    if isinstance(path, Mapping):
        data = _with_settings(data, path)
        _validated(data, "the config")
    elif path:
        data = _with_settings(data, _user_yaml(path))
        _validated(data, str(path))
    for key, value in (flags or {}).items():
        if value is not None:
            for part in reversed(key.split(".")):
                value = {part: value}
            data = _merged(data, value)
    return _validated(data, "the command line")


def load_notify(path: Path | None) -> NotifySettings:
    """Only the `notify` section, so that a mistake elsewhere in the file can still be sent as a message."""
    own = {key: value for key, value in (_user_yaml(path) if path else {}).items() if key == "notify"}
    return _validated(_merged(_shipped(), own), str(path)).notify


def dialog_words(added: Mapping[WordKind, list[str]]) -> dict[WordKind, list[str]]:
    """Return the shipped lists of words for dialogs, each followed by the phrases that the user has `added`."""
    return {kind: phrases + added.get(kind, []) for kind, phrases in _shipped_dialog_words().items()}


@cache
def _shipped_dialog_words() -> dict[WordKind, list[str]]:
    return dict(shipped_yaml("dialog_words.yaml"))


@cache
def _shipped() -> dict[str, Any]:
    sites = {game: shipped_yaml(file) for game in games() if is_shipped(file := f"sites/{game}.yaml")}
    return _with_settings({**shipped_yaml("defaults.yaml"), "sites": {}}, {"sites": sites})


def _with_settings(base: dict[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Return `base` overridden by `over`. A site that `base` lacks starts from the rules that all sites share."""
    sites = over.get("sites")
    new = [game for game in sites if game not in base["sites"]] if isinstance(sites, Mapping) else []
    if new:
        base = _merged(base, {"sites": dict.fromkeys(new, shipped_yaml("sites/common.yaml"))})
    return dict(_merged(base, over))


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, Mapping)):
        return over
    return base | {key: _merged(base.get(key), value) for key, value in over.items()}


class _UniqueKeyLoader(yaml.SafeLoader):
    """Refuses a repeated key, of which YAML would silently keep the last, and aliases that multiply without end."""

    def construct_document(self, node: yaml.Node) -> Any:
        waiting = [node]
        for _ in range(_MAX_VALUES):
            if not waiting:
                return super().construct_document(node)
            inner = waiting.pop()
            if isinstance(inner, yaml.CollectionNode):
                waiting += chain(*inner.value) if isinstance(inner, yaml.MappingNode) else inner.value
        raise yaml.MarkedYAMLError(problem=f"it holds more than {_MAX_VALUES:,} values", problem_mark=node.start_mark)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"the key {key.value} is repeated", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _user_yaml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if len(text) > _MAX_CHARACTERS:
        raise ConfigError(
            f"{path} is longer than a config's limit of {_MAX_CHARACTERS:,} characters", fix="keep only your changes"
        )
    try:
        data = yaml.load(text, _UniqueKeyLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}," if error.problem_mark else ""
        raise ConfigError(
            f"{path}{line} is not valid YAML ({_ADDRESS.sub('…', str(error.problem))})", fix="correct that line"
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise ConfigError(f"{path} is not valid YAML", fix="save it as plain lines of `key: value`") from error
    if not isinstance(data, dict | None):
        raise ConfigError(f"{path} must hold keys and values", fix=f"the keys are {', '.join(Config.model_fields)}")
    # A section whose lines are all commented out changes nothing.
    return {key: value for key, value in (data or {}).items() if value is not None or key not in Config.model_fields}


def _validated(data: object, source: str) -> Config:
    try:
        return Config.model_validate(data)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
        error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
        place = [part for part in error["loc"] if part != "[key]"]
        key = _ADDRESS.sub("…", ".".join(map(str, place)))
        if error["type"] == "extra_forbidden":
            fault, fix = "is not a known key", f"the keys there are {_keys_at(place[:-1])}"
        elif error["type"] == "missing":
            fault, fix = "is missing", "add it"
        elif error["type"] == "model_type":
            fault, fix = "must hold keys and values", f"the keys there are {_keys_at(place)}"
        else:
            allowed = error["msg"].removeprefix("Value error, ").replace("Input", "it")
            allowed = allowed.replace("a valid boolean", "true or false")
            secret = place[:2] == ["notify", "urls"] or (_ADDRESS.search(str(error["input"])) and place[0] == "notify")
            shown = "that" if secret or isinstance(error["input"], dict | list) else repr(error["input"])[:60]
            fault, fix = f"cannot be {shown}", allowed[0].lower() + allowed[1:]
        raise ConfigError(f"In {source}, {key} {fault}", fix=fix) from None


def _keys_at(place: Sequence[object]) -> str:
    shape: Any = Config
    for part in place:
        shape = get_args(shape)[1] if get_origin(shape) is dict else shape.model_fields[part].annotation
        if get_origin(shape) is not dict and get_args(shape):  # an optional section
            shape = next(option for option in get_args(shape) if issubclass(option, BaseModel))
    return ", ".join(shape.model_fields)
