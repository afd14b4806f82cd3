"""An API key with a receiver of its own."""

from contextlib import closing, contextmanager
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.live.receiver import Receiver
from tests.support.platforms import keys_command
from tests.support.server import eventually
from whist_api.config import read_config
from whist_api.db import open_database
from whist_api.features.webhooks.queries.outbox import count_backlog
from whist_api.runtime.clock import system_time


class Platform(NamedTuple):
    id: str
    key: str
    secret: str
    receiver: Receiver

    def messages(self, count):
        """Once `count` have come, all that have, with their signatures checked."""
        eventually(lambda: len(self.receiver.deliveries) >= count)
        verify = Webhook(self.secret).verify
        return [verify(sent.body, sent.headers) for sent in self.receiver.deliveries]


@contextmanager
def platform_of(replica, certificate=None, host="127.0.0.1"):
    with Receiver(certificate) as receiver:
        url = receiver.url.replace("127.0.0.1", host)
        made = keys_command(replica, "create", "--webhook-url", url, "--json")
        try:
            yield Platform(made["id"], made["key"], made["webhook_secret"], receiver)
        finally:
            keys_command(replica, "webhook", made["id"], "--off")


def backlog(replica):
    """The count now. The metric can be some seconds old."""
    config = read_config({"WHIST_DATABASE_URL": replica.database_url})
    with closing(open_database(config)) as database:
        return count_backlog(database, system_time())


def until_all_delivered(replica):
    eventually(lambda: backlog(replica) == 0)
