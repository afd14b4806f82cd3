import json

import gevent
import pytest
from standardwebhooks import Webhook

from tests.live.receiver import Receiver
from tests.support.contract import SPEC, validator
from tests.support.platforms import keys_command
from whist_api.features.webhooks.service.delivery import WebhookSender


class Club:
    """An API key whose webhooks go to a real receiver, whenever the test has them sent."""

    def __init__(self, api, receiver, *options):
        self.api, self.receiver = api, receiver
        made = self.keys("create", "--webhook-url", receiver.url, *options)
        self.id, self.key, self.secret = made["id"], made["key"], made["webhook_secret"]
        self._sender = WebhookSender()

    def keys(self, *arguments):
        return keys_command(self.api.context.config, *arguments, "--json")

    def send_once(self):
        """Has a worker send one batch, and gives what arrived."""
        before = len(self.receiver.deliveries)
        self._sender.send_due(self.api.context)
        gevent.wait()
        return self.receiver.deliveries[before:]

    def messages(self):
        """Sends all that is due, and gives it, checked against its signature and the contract."""
        sent = [one for _ in range(3) for one in self.send_once()]
        for one in sent:
            message = Webhook(self.secret).verify(one.body, one.headers)
            content = SPEC["webhooks"][message["type"]]["post"]["requestBody"]["content"]
            validator(content["application/json"]["schema"]["$ref"]).validate(message)
        return [json.loads(one.body) for one in sent]


@pytest.fixture
def new_club(api):
    with Receiver() as receiver:
        yield lambda *options: Club(api, receiver, *options)
