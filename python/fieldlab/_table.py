"""Arrays and DataFrames as rows of plain cells. What a cell means is for the command to read."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_array, validate_data

Row = list[Any]


@dataclass
class Table:
    rows: list[Row]
    levels: dict[int, list[str]] = field(default_factory=dict)
    """The known words of each column that is a category, by its place."""
    dates: list[int] = field(default_factory=list)


def read(estimator: Any, X: Any, reset: bool) -> Table:
    """Checks the inputs as scikit-learn does, and with `reset` notes their number and names."""
    if hasattr(X, "iloc") and X.ndim == 2:
        validate_data(estimator, X, reset=reset, skip_check_array=True)
        return _read_frame(X)
    if not reset and (array := sound_array(estimator, X)) is not None:
        return Table(array.tolist())
    return Table(validate_data(estimator, X, reset=reset, dtype=np.float64).tolist())


def sound_array(estimator: Any, X: Any) -> NDArray[Any] | None:
    """A short cut for what is plainly right, since scikit-learn's checks take longer than a row's prediction."""
    # A model that was fitted on named columns is warned of an array, as scikit-learn's are. A loaded one always has names.
    if type(X) not in (list, np.ndarray) or (hasattr(estimator, "feature_names_in_") and not hasattr(estimator, "path_")):
        return None
    array = np.asarray(X)
    if array.dtype.kind not in "fi" or array.shape[1:] != (estimator.n_features_in_,) or np.count_nonzero(np.isfinite(array)) < array.size:
        return None
    return array if len(array) else None


def _read_frame(frame: Any) -> Table:
    if frame.size == 0:
        raise ValueError(f"X has the shape {frame.shape}, and needs a row and a column at least")
    table, columns = Table([]), []
    for i, (name, column) in enumerate(frame.items()):
        if column.isna().any():
            raise ValueError(f"Input X contains NaN in column {name!r}: fill it in, or drop those rows")
        if column.dtype == object:
            column = column.infer_objects()
        if column.dtype.kind in "iuf":
            columns.append(check_array(column, ensure_2d=False, dtype=np.float64, input_name="X").tolist())
        elif column.dtype.kind == "m":
            columns.append(column.dt.total_seconds().tolist())
        elif hasattr(column.iloc[0], "toordinal"):
            columns.append([moment.isoformat() for moment in column])
            table.dates.append(i)
        else:
            columns.append([str(cell) for cell in column])
            known = [False, True] if column.dtype.kind == "b" else getattr(column.dtype, "categories", sorted(set(columns[-1])))
            table.levels[i] = [str(level) for level in known]
    table.rows = [list(row) for row in zip(*columns, strict=True)]
    return table
