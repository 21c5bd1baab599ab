"""Spares `plt.savefig` half of its drawing.

Once it has saved a figure, it draws it again for a screen. There is no screen here, so that is put
off until a program reads the canvas's pixels.
"""

import functools
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg

_OWED = "_is_owed_a_drawing"


def install() -> None:
    plt.savefig = functools.wraps(plt.savefig)(_save)
    FigureCanvasAgg.draw = _settling(FigureCanvasAgg.draw)
    for name in ("buffer_rgba", "tostring_argb", "copy_from_bbox"):
        setattr(FigureCanvasAgg, name, _drawing_first(getattr(FigureCanvasAgg, name)))


def _save(*args: Any, **kwargs: Any) -> None:
    figure = plt.gcf()
    figure.savefig(*args, **kwargs)
    vars(figure.canvas)[_OWED] = True


def _settling(draw: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(draw)
    def settle(canvas: FigureCanvasAgg) -> None:
        vars(canvas).pop(_OWED, None)
        draw(canvas)

    return settle


def _drawing_first(read: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(read)
    def draw_and_read(canvas: FigureCanvasAgg, *args: Any, **kwargs: Any) -> object:
        if _OWED in vars(canvas):
            canvas.draw()
        return read(canvas, *args, **kwargs)

    return draw_and_read
