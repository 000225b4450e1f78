"""Rendering the templates that the report and the web page share. Every value is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from autordle.bot.core.spans import span
from autordle.bot.core.text import counted, ordinal
from autordle.bot.views.report_games import slug, tone_of


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("autordle.bot.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(grouped="{:,}".format, counted=counted, ordinal=ordinal, tone=tone_of, slug=slug)
    environment.filters.update(dated=lambda day: span([day]))
    return environment
