"""A model that lives in a `fieldlab stream` of its own."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import uuid
import weakref
from pathlib import Path
from typing import Any

from ._command import COMMAND, FieldlabError, failure

# A line of the stream, or the JSON that it is to hold.
Request = bytes | dict[str, Any]


class Process:
    """One stream, with a folder for its model's file. Both go when this object does, or when Python ends."""

    def __init__(self, file: bytes | None, settings: str) -> None:
        self.owner, self.file = os.getpid(), Path(tempfile.mkdtemp(prefix="fieldlab-")) / "model.json"
        arguments = [settings]
        if file is not None:
            self.file.write_bytes(file)
            arguments = ["--load", str(self.file)]
        # Ctrl-C is for Python, and must not end the process that holds what has been learned.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        pipe = subprocess.PIPE
        self.child = subprocess.Popen(
            [COMMAND, "stream", "--save", str(self.file), *arguments], stdin=pipe, stdout=pipe, stderr=pipe, **apart
        )
        self.interrupted = False
        weakref.finalize(self, _end, self.owner, self.child, self.file.parent)

    def ask(self, request: Request) -> dict[str, Any]:
        line = request if isinstance(request, bytes) else json.dumps(request, separators=(",", ":")).encode()
        if self.interrupted:
            # A line may be half written, or its reply unread. The stream names a key that it does not know.
            mark = uuid.uuid4().hex
            reply = self._exchange(f'\n{{"{mark}": 0}}'.encode())
            while mark.encode() not in reply:
                reply = self._exchange(None)
        self.interrupted = True
        answer: dict[str, Any] = json.loads(self._exchange(line).decode())
        self.interrupted = False
        if "error" in answer:
            raise FieldlabError(answer["error"])
        return answer

    def _exchange(self, line: bytes | None) -> bytes:
        given, answered, said = self.child.stdin, self.child.stdout, self.child.stderr
        assert given
        assert answered
        assert said
        try:
            if line is not None:
                given.write(line + b"\n")
                given.flush()
            reply: bytes = answered.readline()
        except OSError:
            reply = b""
        if not reply:
            raise failure(said.read(), self.child.wait())
        return reply


def _end(owner: int, child: "subprocess.Popen[bytes]", folder: Path) -> None:
    if os.getpid() == owner:
        child.kill()
        child.communicate()
        shutil.rmtree(folder, ignore_errors=True)


class Model:
    """A model's file, or the settings of a new one. Its process starts when it is first asked, and pickles hold only the file."""

    def __init__(self, file: bytes | None = None, settings: str = "", table: bytes | None = None) -> None:
        self._file, self._settings = file, settings
        self.table = table
        """The CSV file that it was fitted on, for `show`."""
        self._process: Process | None = None
        self._lock = threading.RLock()

    def ask(self, request: Request, learns: bool = False) -> dict[str, Any]:
        with self._lock:
            if self._process is not None and self._process.owner != os.getpid():
                if self._file is None:
                    raise FieldlabError("the model has learned in the process that this one was forked from; pickle it to pass it on")
                self._process = None
            if self._process is None:
                self._process = Process(self._file, self._settings)
            if learns:
                self._file = None
            return self._process.ask(request)

    def file(self) -> bytes:
        with self._lock:
            if self._file is None:
                self.ask({"save": True})
                assert self._process
                self._file = self._process.file.read_bytes()
            return self._file

    def __reduce__(self) -> tuple[type["Model"], tuple[bytes]]:
        return Model, (self.file(),)
