"""API keys, for an application in the test's own process or for a real server."""

import json

from click.testing import CliRunner

from whist_api.cli import main
from whist_api.core.tokens import TokenFactory, TokenKind, digest, new_id, new_webhook_secret
from whist_api.features.accounts import queries as keys
from whist_api.features.accounts.models import DEFAULT_WEBHOOK_EVENTS, ApiKey
from whist_api.features.webhooks.tables import webhooks


def new_key(api, webhook_url=None, events=DEFAULT_WEBHOOK_EVENTS):
    token, secret = TokenFactory().token(TokenKind.KEY), webhook_url and new_webhook_secret()
    key = ApiKey(new_id(), "test", webhook_url, 0, None, events)
    with api.context.database.transaction() as tx:
        keys.insert_key(tx, key, digest(token), secret)
    return token


def revoke(api, token):
    key_id = keys.find_key_id(api.context.database, digest(token), now=0)
    keys_command(api.context.config, "revoke", key_id)


def keys_command(replica, *arguments):
    settings = {"WHIST_DATABASE_URL": replica.database_url}
    result = CliRunner().invoke(main, ["keys", *arguments], env=settings)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else None


def queue(database, key_id, count, kind="match.ended", due_at=0, ready_at=0):
    """A backlog, about a match that is gone, in the form that the first release stored."""
    body = json.dumps({"type": kind, "timestamp": "", "data": {"match_id": "gone"}})
    row = {"key_id": key_id, "body": body, "attempts": 0, "due_at": due_at, "ready_at": ready_at}
    with database.transaction() as connection:
        prefix = f"msg_{new_id()}"
        rows = [{"id": f"{prefix}{number}", **row} for number in range(count)]
        connection.execute(webhooks.insert(), rows)
