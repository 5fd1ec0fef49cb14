import gc
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from fieldlab import Regressor

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")


def test_no_process_outlives_its_model(hills):
    model = Regressor("linear").partial_fit(*hills)
    child, file = model.model_._process.child, model.model_._process.file
    del model
    gc.collect()
    assert child.poll() is not None
    assert not file.parent.exists()


def test_no_process_outlives_a_python_that_is_killed(tmp_path):
    code = """
import os, fieldlab
model = fieldlab.Regressor("linear").partial_fit([[1.0]], [1.0])
print(model.model_._process.file, flush=True)
os.kill(os.getpid(), 9)
"""
    file = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | {"TMPDIR": str(tmp_path)}).stdout
    # The stream saves when its input ends, and then exits.
    for _ in range(300):
        if os.path.exists(file.strip()):
            return
        time.sleep(0.1)
    pytest.fail("the stream has not ended")


def test_a_model_survives_an_interrupt(hills):
    X, y = hills
    model = Regressor("knn", {"k": 200}).partial_fit(X, y)
    before = model.predict(X[:3])

    def interrupt(*_):
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGALRM, interrupt)
    try:
        for delay in (0.02, 0.05, 0.08):
            many = np.tile(X, (300, 1))
            signal.setitimer(signal.ITIMER_REAL, delay)
            with pytest.raises(KeyboardInterrupt):
                model.predict(many)
            assert np.array_equal(model.predict(X[:3]), before)
    finally:
        signal.signal(signal.SIGALRM, usual)
