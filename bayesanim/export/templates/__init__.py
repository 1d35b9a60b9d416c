"""The pages' templates, which escape whatever is put into them."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template


@cache
def template(name: str) -> "Template":
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader(__name__, ""), autoescape=True, trim_blocks=True).get_template(name)
