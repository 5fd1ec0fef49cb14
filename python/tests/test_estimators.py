import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from fieldlab import Classifier, FieldlabError, Regressor, run

LEARNERS = ["forest", "xcsf", "lwpr", "split", "rules", "knn", "net", "linear", "tiles"]


# Few trees and samples keep the checks' hundreds of fits quick.
@parametrize_with_checks([kind(settings={"trees": 2, "samples": 400}) for kind in (Regressor, Classifier)])
def test_scikit_learn(estimator, check):
    check(estimator)


@pytest.mark.parametrize("learner", LEARNERS)
def test_fit_gives_the_command_lines_error(learner, hills, tmp_path):
    X, y = hills
    frame = pd.DataFrame(X, columns=["a", "b"]).assign(y=y)
    frame[:200].to_csv(tmp_path / "train.csv", index=False)
    frame[200:].to_csv(tmp_path / "test.csv", index=False)
    (want,) = run(f"a={learner}&samples=2000", data=tmp_path / "train.csv", test=tmp_path / "test.csv")["results"]
    got = Regressor(learner, {"samples": 2000}).fit(X[:200], y[:200]).predict(X[200:])
    assert np.sqrt(np.mean((got - y[200:]) ** 2)) == pytest.approx(want["testRMSE"], rel=1e-9)


def test_a_row_at_a_time_is_as_one_call(hills):
    X, y = hills
    whole, single = Regressor("lwpr").partial_fit(X, y), Regressor("lwpr")
    for i in range(len(X)):
        single.partial_fit(X[i : i + 1], y[i : i + 1])
        if i == 100:
            single = pickle.loads(pickle.dumps(single))
    assert np.array_equal(whole.predict(X), single.predict(X))
    assert whole.score(X, y) > 0.8


def pots(rows):
    random = np.random.default_rng(2)
    X = pd.DataFrame(
        {
            "fired": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 366, rows), unit="D"),
            'clay, "raw"': random.choice(["röd", "grey", "NA"], rows),
            "kiln": pd.Categorical(random.choice([4, 8], rows)),
            "glazed": random.random(rows) < 0.5,
            "heat": random.random(rows),
        }
    )
    y = X.fired.dt.dayofyear / 366 + 2 * (X.iloc[:, 1] == "NA") + 3 * (X.kiln == 8) + 4 * X.glazed + 5 * X.heat
    return X, y.rename("gloss")


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
def test_a_frame_keeps_its_names_words_and_dates(method, tmp_path):
    X, y = pots(80)
    getattr(Regressor("linear"), method)(X, y).save(tmp_path / "m.json")
    model = Regressor.load(tmp_path / "m.json")
    assert list(model.feature_names_in_) == list(X.columns)
    assert model.predict(X) == pytest.approx(y.to_numpy(), abs=1e-6)
    assert model.gradient(X[:1])[0, -1] == pytest.approx(5)
    with pytest.raises(FieldlabError, match='never seen "pink"'):
        model.predict(X.replace("grey", "pink"))
    with pytest.raises(FieldlabError, match="as a Regressor"):
        Classifier.load(tmp_path / "m.json")


def test_classes_come_back_as_they_went_in(tmp_path):
    X, y = pots(120)
    for labels in (np.where(y > 7, "Shiny, very", "dull"), np.digitize(y, [5, 9]) * 5 - 1, y > 7):
        model = Classifier("linear").fit(X, labels)
        assert model.predict(X).dtype == np.asarray(labels).dtype
        assert model.score(X, labels) > 0.75
    Classifier("linear").fit(X, np.digitize(y, [5, 9]) * 5 - 1).save(tmp_path / "m.json")
    assert Classifier.load(tmp_path / "m.json").classes_.tolist() == [-1, 4, 9]


def test_several_outputs_confidence_and_gradients(hills):
    X, y = hills
    model = Regressor("split").fit(X, np.column_stack([y, 3 * X[:, 0]]))
    values, spreads = model.predict([[0.0, 0.0], [1e9, 0.0]], return_std=True)
    assert values.shape == (2, 2)
    assert spreads[0, 0] < 0.1 < spreads[1, 0] == np.inf
    assert model.gradient(X[:5])[:, 1, 0] == pytest.approx(3, rel=1e-3)


def test_it_runs_in_a_pipeline_and_under_n_jobs(hills):
    X, y = hills
    model = make_pipeline(StandardScaler(), Regressor("split"))
    assert np.array_equal(cross_val_score(model, X, y, cv=2, n_jobs=2), cross_val_score(model, X, y, cv=2))


def test_a_copy_learns_on_its_own(hills):
    X, y = hills
    model = Regressor("linear").fit(X, y)
    before = model.predict(X)
    copy.deepcopy(model).partial_fit(X, y + 9)
    assert np.array_equal(model.predict(X), before)


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
def test_a_failure_in_go_names_its_cause(method, hills):
    for model, cause in ((Regressor("oak"), "a=oak"), (Regressor("lwpr", {"pop": -1}), "a.pop=-1")):
        with pytest.raises(FieldlabError, match=cause):
            getattr(model, method)(*hills)
        assert not hasattr(model, "model_")
