import pickle
import runpy
from pathlib import Path

import gymnasium
import nbclient
import nbformat
import pytest

from fieldlab import Agent, FieldlabError, show

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_arm(capsys):
    runpy.run_path(str(EXAMPLES / "arm.py"), run_name="__main__")
    assert "of 20 of 20 goals" in capsys.readouterr().out


def test_the_notebook(tmp_path):
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    pages = [output.data["text/html"] for cell in notebook.cells for output in cell.get("outputs", []) if "text/html" in output.data]
    assert len(pages) == 1
    assert pages[0].startswith("<iframe")


def test_a_link_stays_text_in_the_page():
    assert "alert(1)" not in show("title=</script><script>alert(1)")._repr_html_()


def test_an_agent_drives_gymnasiums_car(tmp_path):
    env = gymnasium.make("MountainCar-v0")
    agent = Agent("split", {"method": "plan"}).learn(env, 5000)
    agent.save(tmp_path / "agent.json")
    scores = [twin.score(env, episodes=2) for twin in (agent, Agent.load(tmp_path / "agent.json"), pickle.loads(pickle.dumps(agent)))]
    assert scores[0] >= -110
    assert len(set(scores)) == 1


def test_unbounded_observations_get_ranges():
    env = gymnasium.make("CartPole-v1")
    agent = Agent("tiles").learn(env, 200)
    assert agent.values(env.reset(seed=1)[0]).shape == (2,)
    assert 0 < sum(agent.returns_) <= 200


def test_an_environment_that_cannot_be_served_is_refused():
    for name, cause in (("Pendulum-v1", "must be Discrete"), ("FrozenLake-v1", "must be a Box")):
        with pytest.raises(FieldlabError, match=cause):
            Agent().learn(gymnasium.make(name), 1)
