"""The plain forms of the objects of NumPy, pandas and SymPy. It imports none of them."""

import sys
from typing import Any


def plain_form(value: Any) -> object:
    """Returns the value itself if it has none."""
    pandas, numpy, sympy = (sys.modules.get(name) for name in ("pandas", "numpy", "sympy"))
    if pandas:
        if value is pandas.NA or value is pandas.NaT:
            return None
        if isinstance(value, pandas.DataFrame):
            return _records_of(value, pandas)
        if isinstance(value, pandas.Period | pandas.Interval):
            return str(value)
    if numpy and isinstance(value, numpy.ndarray | numpy.generic) and value.dtype.kind in "mM":
        # In finer units than Python's own, `tolist` gives bare integers.
        unit, _ = numpy.datetime_data(value.dtype)
        if unit in ("ns", "ps", "fs", "as"):
            value = value.astype(f"{value.dtype.kind}8[us]")
    if sympy and isinstance(value, sympy.Basic):
        return int(value) if value.is_Integer else float(value) if value.is_Float else str(value)  # type: ignore
    to_list = getattr(type(value), "tolist", None)
    return to_list(value) if to_list else value


def _records_of(frame: Any, pandas: Any) -> list[object]:
    """The index becomes columns, unless it only numbers the rows. What is missing becomes None."""
    index = frame.index
    if index.names != [None] or not pandas.api.types.is_integer_dtype(index):
        frame = _with_index_as_columns(frame)
    names = [_name_of(column) for column in frame.columns]
    if len(set(names)) < len(names):
        raise TypeError("The DataFrame has two columns with one name. Rename one.")
    columns = [
        [
            None if is_missing else item
            for item, is_missing in zip(column.tolist(), column.isna().tolist(), strict=True)
        ]
        for _, column in frame.items()
    ]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def _with_index_as_columns(frame: Any) -> Any:
    """A level that has a column's name is left out if it says the same, and else renamed."""
    for level in reversed(range(frame.index.nlevels)):
        name, labels = frame.index.names[level], frame.index.get_level_values(level)
        if name is None:
            name = "index" if frame.index.nlevels == 1 else f"level_{level}"
        if name in frame.columns:
            if frame[name].values.tolist() == labels.values.tolist():
                continue
            name = f"{name}_index"
        frame = frame.copy(deep=False)
        frame.insert(0, name, labels)
    return frame


def _name_of(column: object) -> object:
    return " ".join(filter(None, map(str, column))) if isinstance(column, tuple) else column
