"""API keys for an application that runs in the test's own process."""

from whist_api.service.tokens import TokenFactory, TokenKind, digest, new_id, new_webhook_secret
from whist_api.storage import keys
from whist_api.storage.keys import ApiKey


def new_key(api, webhook_url=None):
    token, secret = TokenFactory().token(TokenKind.KEY), webhook_url and new_webhook_secret()
    keys.insert_key(
        api.context.database, ApiKey(new_id(), "test", webhook_url, 0, None), digest(token), secret
    )
    return token


def revoke(api, token):
    database = api.context.database
    keys.revoke(database, keys.find_live(database, digest(token), now=0), now=1)
