"""What a program displays. Objects say how they look by Jupyter's `_repr_*_` methods."""

import builtins
import contextlib
import io
import os
import sys
from typing import Any

import _cloche_host as host

from . import values

_METHODS = {
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "image/svg+xml": "_repr_svg_",
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "application/json": "_repr_json_",
}

# These have no rich form, which spares most calls a look.
_PLAIN = frozenset({type(None), bool, int, float, str, bytes, dict, set})

# The REPL sets this in its session, to have each value as a person would read it.
is_prompt = False


def install() -> None:
    builtins.__dict__["display"] = display


def display(*objects: object) -> None:
    """Adds each object to the result's outputs, in all the forms that it has."""
    for item in objects:
        if _is_from(item, "matplotlib.figure"):
            display_figure(item)
        else:
            _send(item, _rich_forms(item))


def display_figure(figure: Any) -> None:
    """Closes it too, so that it is not displayed again as one that was left open."""
    png = io.BytesIO()
    figure.savefig(png, format="png")
    _send(figure, {"image/png": png.getvalue()})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)


def display_figures() -> None:
    for figure in _drawn_figures():
        display_figure(figure)
    close_figures()


def redirect_pyplot(module: Any) -> None:
    def show(*args: object, **kwargs: object) -> None:
        """Displays the open figures, and closes them."""
        display_figures()

    module.show = show
    module.Figure.show = lambda figure, warn=True: display_figure(figure)


def redirect_pillow(module: Any) -> None:
    module.Image.show = lambda image, title=None: display(image)


def close_figures() -> None:
    if _open_figures():
        sys.modules["matplotlib.pyplot"].close("all")


def finish(value: object) -> bytes:
    """Displays what a program has left to be seen, and returns the JSON of its value."""
    if value is not None and "CLOCHE_NOTEBOOK" in os.environ:
        return _finish_cell(value)
    is_seen = type(value) not in _PLAIN and _display_last(value)
    display_figures()
    if is_prompt and value is not None:
        builtins.__dict__["_"] = value
        return values.encode(None if is_seen or _is_drawn(value) else repr(value))
    try:
        return values.encode(value)
    except TypeError:
        if _is_drawn(value) or (is_seen and not _is_from(value, "pandas.core")):
            return b"null"
        # What a program has printed is its answer. Nothing returns a dict by the way.
        if host.has_printed(None) and not isinstance(value, dict):
            return b"null"
        raise


def _finish_cell(value: object) -> bytes:
    """Displays a last expression as a notebook would. Returns how many outputs follow it."""
    is_figure = _is_from(value, "matplotlib.figure")
    is_main = not is_figure and not _is_drawn(value)
    if type(value) in (dict, list) and is_main:
        forms: dict[str, object] = {}
        with contextlib.suppress(TypeError):
            values.encode(value)
            forms["application/json"] = value
        _send(value, forms)
    elif is_main or is_figure:
        display(value)
    figure_count = len(_drawn_figures())
    display_figures()
    return values.encode(figure_count if is_main else None)


def _display_last(value: object) -> bool:
    if _is_from(value, "matplotlib.figure"):
        display_figure(value)
        return True
    forms = _rich_forms(value)
    # The value of a Series lacks its labels.
    is_series = _is_from(value, "pandas.core.series") and not is_prompt
    if (forms or is_series) and not _is_drawn(value):
        _send(value, forms)
    return bool(forms)


def _is_drawn(value: Any, depth: int = 3) -> bool:
    """Whether it is what a call that draws returns by the way."""
    if _is_from(value, "numpy", "pandas.core.series"):
        value = value.tolist() if getattr(value, "dtype", None) == "O" else None
    if isinstance(value, dict):
        value = [*value.values()]
    if (
        isinstance(value, list | tuple)
        and depth
        and any(_is_drawn(part, depth - 1) for part in value)
    ):
        return True
    return _is_from(value, "matplotlib", "mpl_toolkits")


def _is_from(value: object, *modules: str) -> bool:
    return any(str(kind.__module__).startswith(modules) for kind in type(value).__mro__)


def _drawn_figures() -> list[Any]:
    return [
        figure
        for figure in _open_figures()
        if figure.axes or figure.texts or figure.images or figure.artists or figure.subfigs
    ]


def _open_figures() -> list[Any]:
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    managers = sorted(helpers.Gcf.figs.items()) if helpers else []
    return [manager.canvas.figure for _, manager in managers]


def _rich_forms(item: object) -> dict[str, object]:
    forms: dict[str, object] = {}
    if bundle := _call(item, "_repr_mimebundle_", include=None, exclude=None):
        forms.update(bundle)
    for media_type, method in _METHODS.items():
        if media_type in forms or (media_type == "image/jpeg" and "image/png" in forms):
            continue
        if (form := _call(item, method)) is not None:
            forms[media_type] = form
    return forms


def _call(item: object, method: str, **arguments: None) -> Any:
    """Looks at the type, since some objects claim to have any attribute. Drops any metadata."""
    function = getattr(type(item), method, None)
    form = function(item, **arguments) if function else None
    return form[0] if isinstance(form, tuple) else form


def _send(item: object, forms: dict[str, object]) -> None:
    if "text/plain" not in forms:
        forms["text/plain"] = item if isinstance(item, str) else repr(item)
    host.display(values.encode(forms))
