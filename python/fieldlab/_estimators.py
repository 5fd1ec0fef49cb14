"""The scikit-learn estimators."""

import json
import tempfile
import warnings
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d

from ._command import FieldlabError, File, as_csv, as_link, call, lane
from ._model import Model
from ._table import Row, Table, read, sound_array

Self = TypeVar("Self", bound="Estimator")
Floats = NDArray[np.float64]

# A line of the stream holds this many rows, so that an interrupt waits for few, or this many packed numbers.
BATCH, PACKED = 1000, 20_000


class Estimator(BaseEstimator):
    """What the regressor and the classifier share.

    Parameters
    ----------
    learner: a learner's name in a link, such as "forest", "xcsf" or "lwpr".
    settings: that learner's keys, such as {"pop": 500}. `fit` also takes a run's "samples", "scale", "order" and "missing".
    random_state: the seed. None is 1, as on the command line.
    """

    def __init__(self, learner: str = "forest", settings: Mapping[str, object] | None = None, random_state: Any = None) -> None:
        self.learner, self.settings, self.random_state = learner, settings, random_state

    def _link(self, table: Table, y: Any, outputs: int, classes: list[str] | None) -> tuple[dict[str, object], list[str]]:
        """The keys that make a model of these columns, and the columns' names."""
        inputs = list(getattr(self, "feature_names_in_", _numbered("x", self.n_features_in_)))
        names = [str(name) for name in getattr(y, "columns", [getattr(y, "name", None)])]
        if len(names) != outputs or names == ["None"] or set(names) & set(inputs):
            names = _numbered("f", outputs)
        levels = [f"{inputs[i]}={level}" for i, known in table.levels.items() for level in known]
        levels += [f"{names[0]}={level}" for level in classes or []]
        link = lane(self.learner, self.settings, self.random_state, shared=("samples", "scale", "order", "missing", "domain", "range"))
        return link | {"inputs": inputs, "output": names} | ({"categories": levels} if levels else {}), inputs + names

    def _fit(self, table: Table, y: Any, targets: list[Row], classes: list[str] | None = None) -> None:
        """Learns as `fieldlab run --data` does, with no row held out."""
        check_consistent_length(table.rows, targets)
        link, names = self._link(table, y, len(targets[0]), classes)
        text = as_csv([names, *(x + target for x, target in zip(table.rows, targets, strict=True))]).encode()
        with tempfile.TemporaryDirectory(prefix="fieldlab-") as folder:
            data, file = Path(folder, "table.csv"), Path(folder, "model.json")
            data.write_bytes(text)
            report = json.loads(call("run", "--json", f"--data={data}", f"--save={file}", as_link(link | {"header": 1, "holdout": 0})))
            self.model_ = Model(file.read_bytes(), table=text)
        self.notes_: list[str] = report["data"].get("notes", [])
        if skipped := report["data"]["skipped"]:
            warnings.warn(f"{skipped} rows were left out. {' '.join(self.notes_)}", stacklevel=3)

    def _partial_fit(self, table: Table, y: Any, targets: list[Row], classes: list[str] | None = None) -> None:
        """Learns as `fieldlab stream` does."""
        check_consistent_length(table.rows, targets)
        model = getattr(self, "model_", None)
        if model is None:
            link, names = self._link(table, y, len(targets[0]), classes)
            model = Model(settings=as_link(link | ({"dates": [names[i] for i in table.dates]} if table.dates else {})))
        for i in range(0, len(targets), BATCH):
            model.ask({"x": table.rows[i : i + BATCH], "y": targets[i : i + BATCH]}, learns=True)
            self.model_ = model

    def _answers(self, X: ArrayLike, *keys: str) -> list[list[Any]]:
        """Some keys of the stream's reply, each with an entry for every row."""
        if not hasattr(self, "model_"):
            check_is_fitted(self, "model_")
        rows = read(self, X, reset=False).rows
        replies = [self.model_.ask({"x": rows[i : i + BATCH], "gradient": "gradient" in keys}) for i in range(0, len(rows), BATCH)]
        return [[entry for reply in replies for entry in reply[key]] for key in keys]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def save(self, path: File) -> None:
        """Writes the model file that the page, the command line and the other languages read."""
        check_is_fitted(self)
        Path(path).write_bytes(self.model_.file())

    @classmethod
    def load(cls: type[Self], path: File) -> Self:
        """Reads a model file. Its learner keeps the settings that it was made with."""
        model = Model(Path(path).read_bytes())
        described = model.ask({"describe": True})
        self = cls(described["learner"])
        inputs = [column["name"] for column in described["inputs"]]
        self.model_, self.path_, self.n_features_in_ = model, Path(path), len(inputs)
        if inputs != _numbered("x", len(inputs)):
            self.feature_names_in_ = np.array(inputs, dtype=object)
        self._take_outputs(described["outputs"])
        return self

    def _take_outputs(self, outputs: list[dict[str, Any]]) -> None:
        raise NotImplementedError


def _numbered(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [f"{letter}{i + 1}" for i in range(count)]


def _require(y: object) -> None:
    if y is None:
        raise ValueError("the estimator requires y to be passed, but the target y is None")


class Regressor(MultiOutputMixin, RegressorMixin, Estimator):
    """Predicts one number, or several, with any of Fieldlab's learners."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Regressor":
        """Starts afresh, and learns the rows as `fieldlab run --data` does."""
        self._fit(read(self, X, reset=True), y, self._targets(y, reset=True))
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike) -> "Regressor":
        """Learns each row once, on top of what has been learned."""
        first = not hasattr(self, "model_")
        self._partial_fit(read(self, X, reset=first), y, self._targets(y, reset=first))
        return self

    def _targets(self, y: ArrayLike, reset: bool) -> list[Row]:
        _require(y)
        array = np.asarray(y)
        if array.dtype != np.float64 or array.ndim not in (1, 2) or not array.size or not np.isfinite(array).all():
            array = check_array(array, ensure_2d=False, dtype=np.float64, input_name="y")
        if reset:
            self._flat = array.ndim == 1
        rows: list[Row] = array.reshape(len(array), -1).tolist()
        return rows

    @overload
    def predict(self, X: ArrayLike, return_std: Literal[False] = False) -> Floats: ...
    @overload
    def predict(self, X: ArrayLike, return_std: Literal[True]) -> tuple[Floats, Floats]: ...
    def predict(self, X: ArrayLike, return_std: bool = False) -> Floats | tuple[Floats, Floats]:
        """Gives the predictions and, if asked, a standard deviation of each one's error: infinite where nothing is known."""
        keys = ("prediction", "confidence") if return_std else ("prediction",)
        array = sound_array(self, X) if hasattr(self, "model_") else None
        values, *confidences = map(self._shaped, self._answers(X, *keys) if array is None else self._packed_answers(array, *keys))
        return (values, np.nan_to_num(confidences[0], nan=np.inf, posinf=np.inf)) if return_std else values

    def gradient(self, X: ArrayLike) -> Floats:
        """Gives each row's slope along each input, with an axis between them for the outputs if y had one."""
        return self._shaped(self._answers(X, "gradient")[0])

    def _packed_answers(self, array: NDArray[Any], *keys: str) -> list[Floats]:
        packed, step = array.astype("<f8", copy=False).tobytes(), 8 * (PACKED - PACKED % array.shape[1])
        line = b'{"packed":"%b","confidence":true}' if "confidence" in keys else b'{"packed":"%b"}'
        answers = {key: bytearray() for key in keys}
        for i in range(0, len(packed), step):
            for key, text in self.model_.ask(line % b2a_base64(packed[i : i + step], newline=False)).items():
                answers[key] += a2b_base64(text)
        return [np.frombuffer(answer, "<f8").reshape(len(array), -1) for answer in answers.values()]

    def _shaped(self, rows: list[Any] | Floats) -> Floats:
        array = np.asarray(rows, dtype=np.float64)
        return array[:, 0] if self._flat else array

    def _take_outputs(self, outputs: list[dict[str, Any]]) -> None:
        if outputs[0]["type"] == "category":
            raise FieldlabError("the model predicts a class, so load it as a Classifier")
        self._flat = len(outputs) == 1


class Classifier(ClassifierMixin, Estimator):
    """Predicts one of 2 to 32 classes, with any of Fieldlab's learners."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> "Classifier":
        """Starts afresh, and learns the rows as `fieldlab run --data` does."""
        table, labels = read(self, X, reset=True), _labels(y)
        self.classes_ = np.unique(labels)
        self._fit(table, y, self._targets(labels), self._spelled())
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> "Classifier":
        """Learns each row once, on top of what has been learned. The first call must list all the classes."""
        first = not hasattr(self, "model_")
        table, labels = read(self, X, reset=first), _labels(y)
        if first and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit")
        if first:
            self.classes_ = np.unique(np.asarray(classes))
        self._partial_fit(table, y, self._targets(labels), self._spelled())
        return self

    def _spelled(self) -> list[str]:
        return [str(label) for label in self.classes_.tolist()]

    def _targets(self, labels: NDArray[Any]) -> list[Row]:
        spellings = dict(zip(self.classes_.tolist(), self._spelled(), strict=True))
        return [[spellings.get(label, str(label))] for label in labels.tolist()]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Gives each row's probability of each of `classes_`."""
        (rows,) = self._answers(X, "probabilities")
        names = self._spelled()
        return np.array([[row[name] for name in names] for row in rows], dtype=np.float64)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Gives each row's most probable class."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _take_outputs(self, outputs: list[dict[str, Any]]) -> None:
        if outputs[0]["type"] != "category":
            raise FieldlabError("the model predicts numbers, so load it as a Regressor")
        levels = outputs[0]["levels"]
        whole = all(level.lstrip("-").isdecimal() and str(int(level)) == level for level in levels)
        self.classes_ = np.unique([int(level) for level in levels] if whole else levels)


def _labels(y: ArrayLike) -> NDArray[Any]:
    _require(y)
    labels: NDArray[Any] = column_or_1d(y, warn=True)
    check_classification_targets(check_array(labels, ensure_2d=False, dtype=None, input_name="y"))
    return labels
