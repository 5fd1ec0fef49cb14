"""Starting the command, and spelling what it is told."""

import csv
import io
import json
import numbers
import os
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

COMMAND = str(Path(__file__).with_name("bin") / ("fieldlab.exe" if os.name == "nt" else "fieldlab"))

File = str | os.PathLike[str]


class FieldlabError(ValueError):
    """Fieldlab has refused something, or has failed. The message names the cause."""


def call(*arguments: str, given: bytes = b"") -> bytes:
    """Runs the command to its end. An interrupt ends it too."""
    done = subprocess.run([COMMAND, *arguments], input=given, capture_output=True, check=False)
    if done.returncode != 0:
        raise failure(done.stderr, done.returncode)
    return done.stdout


def failure(said: bytes, code: int) -> FieldlabError:
    """The command's last message is the cause. Those before it are notes."""
    cause = said.decode(errors="replace").rpartition("fieldlab: ")[2].strip()
    return FieldlabError(cause or f"fieldlab has stopped, with the exit code {code}")


def run(link: str, *, data: File | None = None, test: File | None = None) -> dict[str, Any]:
    """Runs a link, perhaps on a data file and a test file, and gives the JSON of `fieldlab run --json`."""
    files = [f"--{flag}={os.fspath(path)}" for flag, path in (("data", data), ("test", test)) if path is not None]
    report: dict[str, Any] = json.loads(call("run", "--json", *files, "--", link))
    return report


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_link(pairs: Mapping[str, object]) -> str:
    def spell(value: object) -> str:
        if isinstance(value, Iterable) and not isinstance(value, str):
            return as_csv([value]).removesuffix("\n")
        return str(int(value) if isinstance(value, bool) else value)

    return "&".join(f"{quote(key)}={quote(spell(value))}" for key, value in pairs.items())


def lane(learner: str, settings: Mapping[str, object] | None, random_state: Any, shared: Iterable[str]) -> dict[str, object]:
    """The keys of a link for one learner. Settings are its own, but for the `shared` ones, which are the experiment's."""
    if not isinstance(random_state, numbers.Integral | None):  # a NumPy RandomState, as scikit-learn allows
        random_state = random_state.randint(2**31)
    own = {key if key in shared else f"a.{key}": value for key, value in (settings or {}).items()}
    return {"a": learner, "seed": 1 if random_state is None else random_state, **own}
