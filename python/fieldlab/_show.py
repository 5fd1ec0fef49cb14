"""The live page, inside a notebook."""

import base64
import html
import json
from dataclasses import dataclass
from pathlib import Path

from sklearn.utils.validation import check_is_fitted

from ._agent import Agent
from ._command import File
from ._estimators import Estimator


@dataclass(repr=False)
class Page:
    """The one-file Fieldlab with an experiment in it. A notebook shows it as the value of a cell."""

    text: str
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Fieldlab" sandbox="allow-scripts allow-downloads" style="width:100%;height:{self.height}px;border:0"'
            f' srcdoc="{html.escape(self.text)}"></iframe>'
        )

    def __repr__(self) -> str:
        return "<Fieldlab's page: show it in a notebook, or save it>"

    def save(self, path: File) -> None:
        """Writes it as a file that a browser opens."""
        Path(path).write_text(self.text, encoding="utf-8")


def show(what: str | Estimator | Agent = "", height: int = 720) -> Page:
    """Gives the page for a link, or for a fitted model with the rows that it was fitted on. It needs no server and no network."""
    link, files = "", []
    if isinstance(what, str):
        link = what.partition("#")[2] or what
    else:
        if isinstance(what, Estimator):
            check_is_fitted(what)
        model = what._model() if isinstance(what, Agent) else what.model_
        files = [("model", "model.json", model.file()), *([("data", "table.csv", model.table)] if model.table else [])]
    index = [{"role": role, "key": name, "file": {"name": name, "bytes": len(content)}} for role, name, content in files]
    parts = {"link": link.encode(), "index": json.dumps(index).encode(), "files": b"".join(content for _, _, content in files)}
    text = Path(__file__).with_name("fieldlab.html").read_text(encoding="utf-8")
    for name, content in parts.items():
        marker = f'id="carried-{name}">'
        text = text.replace(marker, marker + base64.b64encode(content).decode(), 1)
    return Page(text, int(height))
