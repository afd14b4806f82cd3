import json

import pytest

from tests.support.people import Person
from whist_api.features.webhooks.tables import webhooks


@pytest.fixture
def ada(api):
    return Person(api, "Ada")


@pytest.fixture
def grace(api):
    return Person(api, "Grace")


@pytest.fixture
def queued(api):
    """Gives the `data` of each queued webhook of a type."""

    def queued(kind):
        bodies = [json.loads(row.body) for row in api.context.database.read(webhooks.select())]
        return [body["data"] for body in bodies if body["type"] == kind]

    return queued
