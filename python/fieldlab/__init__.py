"""Fieldlab's learners as scikit-learn estimators and Gymnasium agents. The command that comes inside does all the learning."""

from ._agent import Agent
from ._command import FieldlabError, run
from ._estimators import Classifier, Regressor
from ._show import show

__all__ = ["Agent", "Classifier", "FieldlabError", "Regressor", "run", "show"]
