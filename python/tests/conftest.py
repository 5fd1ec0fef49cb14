"""The tests run on an installed wheel: `make test-python` builds one, and installs it outside the checkout."""

import numpy as np
import pytest


@pytest.fixture
def hills():
    random = np.random.default_rng(1)
    X = random.uniform(-1, 1, (240, 2)) * [1000, 0.001]
    return X, np.sin(X[:, 0] / 400) * X[:, 1] * 1000 + random.normal(0, 0.02, len(X))
