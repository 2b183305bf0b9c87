import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import GAMES

import parley

vf = pytest.importorskip("verifiers", reason="verifiers is not installed.")
pytestmark = pytest.mark.filterwarnings("ignore::parley.Notice")

EVALUATION = [25_000, 50_000, 100_000, 200_000, 300_000, 400_000, 500_000, 750_000]


@pytest.fixture
def server(monkeypatch):
    """An OpenAI-compatible server, at which each model gives one reply for ever."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            served.requests.append(body)
            message = {"role": "assistant", "content": served.replies[body["model"]]}
            choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
            reply = {
                "id": "1",
                "object": "chat.completion",
                "created": 0,
                "model": body["model"],
                "choices": choices,
            }
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.requests, served.replies = [], {}
        served.url = f"http://127.0.0.1:{served.server_port}/v1"
        monkeypatch.setenv("SCRIPTED_KEY", "none")
        threading.Thread(target=served.serve_forever, daemon=True).start()
        yield served
        served.shutdown()


def evaluate(env, server, reply, **options):
    """The rewards and the metrics by name, from verifiers' own loop."""
    server.replies["buyer"] = reply
    if hasattr(vf, "Client"):
        client = vf.ClientConfig(api_base_url=server.url, api_key_var="SCRIPTED_KEY")
    else:
        client = pytest.importorskip("openai").AsyncOpenAI(base_url=server.url, api_key="none")
    results = asyncio.run(env.evaluate(client, "buyer", **options))
    if "outputs" not in results:
        return results["reward"], results["metrics"]
    rows = results["outputs"]
    return [row["reward"] for row in rows], {
        name: [row["metrics"][name] for row in rows] for name in rows[0]["metrics"]
    }


def test_redline_has_its_datasets_and_metrics_and_warns_of_the_midpoint(server):
    with pytest.warns(parley.Notice, match="absurd last demand"):
        env = vf.load_environment("parley", total_rounds=1, opponent_model="scripted")
    assert (len(env.get_dataset()), len(env.get_eval_dataset())) == (7, 8)
    rewards, metrics = evaluate(env, server, '{"type": "offer", "amount": 600000}', rollouts_per_example=2)
    caps = sorted((600_000 + opening) // 2 for opening in EVALUATION * 2)
    assert sorted(metrics["agreed_cap_metric"]) == caps
    assert (
        sorted(rewards)
        == sorted(metrics["negotiation_reward"])
        == [(cap - 100_000) / 900_000 for cap in caps]
    )
    assert metrics["rounds_completed_metric"] == [1] * 16


def test_a_model_plays_the_vendor_and_the_buyer_is_sent_what_the_text_form_gives(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.replies["counsel"], demand = '{"type": "reject", "amount": 120000}', "I demand\n$900,000"
    env = parley.load_environment(opponent_model="counsel", scenarios=[1, 2], eval_seeds=[3])
    assert len(env.get_dataset()) == 2
    _, metrics = evaluate(env, server, demand)
    assert (metrics["agreed_cap_metric"], metrics["rounds_completed_metric"]) == ([510_000], [3])
    sent = [body["messages"] for body in server.requests if body["model"] == "buyer"]
    with parley.text_env({"opponent_model": "counsel", "scenarios": EVALUATION}) as text:
        assert sent == [text.reset(seed=3), text.step(demand).messages, text.step(demand).messages]


def test_redlines_own_vendor_is_never_replaced_by_the_scripted_one():
    with pytest.raises(parley.InputError, match=r"claude-haiku.*opponent_model: scripted"):
        parley.load_environment()


@pytest.mark.parametrize("name", ["simultaneous", "price", "vote"])
def test_every_family_plays_to_its_end(name, server):
    game, options = GAMES[name]
    rewards, metrics = evaluate(parley.load_environment(game, eval_seeds=[0, 1], **options), server, "Hm.")
    assert metrics["finished"] == [1, 1] and min(metrics["forfeits"]) > 0
    with parley.text_env(game, **options) as text:
        expected = []
        for seed in (0, 1):
            text.reset(seed=seed)
            while not (step := text.step("Hm.")).done:
                pass
            expected.append(step.reward)
    assert sorted(rewards) == sorted(expected)


def test_a_rollout_that_is_stopped_early_is_no_deal(server):
    env = parley.load_environment(opponent_model="scripted", eval_seeds=[0])
    env.max_turns = 1
    rewards, metrics = evaluate(env, server, '{"type": "offer", "amount": 600000}')
    assert (rewards, metrics["finished"]) == ([-1], [0])
