"""Short ways to ask the API about a built-in data set."""

from svm_playground.data.datasets import DATASETS


def sample(name, **options):
    data = DATASETS[name].sample(**options)
    return {"points": data.points[:, :2].tolist(), "labels": data.labels.tolist()}


def ask(client, route="hyperplane", **body):
    reply = client.post(f"/api/v1/{route}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()
