"""Imported once, into the image that calls start from.

It uses each library a little, since they import much of themselves only on first use.
"""

import io

import _cloche_redraw
import matplotlib.pyplot as plt
import numpy as np
import numpy.fft
import numpy.polynomial
import numpy.random
import openpyxl
import pandas as pd
import sympy
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

__all__ = ["ImageDraw", "ImageFont", "numpy", "openpyxl"]

_CSV = "day,name,count,price\n2030-01-04,a,1,0.5\n2030-02-19,b,,1.5\n2030-02-20,a,3,2\n"


def _use_tables() -> None:
    frame = pd.read_csv(io.StringIO(_CSV), parse_dates=["day"])
    frame.groupby("name")["count"].sum().to_dict()
    frame.pivot_table(index="name", columns="count", values="price").to_csv()
    frame.merge(frame, on="name").sort_values("day_x").to_json()
    frame.set_index("day").resample("MS")["price"].mean().rolling(2).sum()
    repr(frame.describe())
    frame.to_html()
    frame.to_dict("records")
    workbook = io.BytesIO()
    frame.to_excel(workbook)
    pd.read_excel(workbook)
    frame.plot.bar(x="name", y="price", title="Prices")
    frame.plot(x="day", y="price")


def _use_charts() -> None:
    _, axes = plt.subplots(2, 2)
    axes[0, 0].plot(np.arange(3), label="line")
    axes[0, 0].legend()
    axes[0, 1].scatter([1, 2], [2, 1])
    axes[1, 0].hist([1, 2, 2])
    axes[1, 1].imshow(np.eye(2))
    plt.tight_layout()
    for number in plt.get_fignums():
        picture = io.BytesIO()
        plt.figure(number).savefig(picture, format="png")
        Image.open(picture).load()
    plt.close("all")
    # A font holds its file open, and no descriptor outlives this call.
    font_manager._get_font.cache_clear()


def _use_algebra() -> None:
    x = sympy.Symbol("x")
    sympy.latex(sympy.solve(x**2 - 1))
    str(sympy.simplify(sympy.integrate(x * sympy.sin(x), x)))


_cloche_redraw.install()
_use_tables()
_use_charts()
_use_algebra()
