"""A PostgreSQL whose certificate is checked, with the URLs that the manual recommends."""

import shutil

import pytest
from sqlalchemy import text

from tests.live.receiver import make_certificate
from tests.support.programs import UNPRIVILEGED
from tests.support.server import eventually
from whist_api.db.database import Unavailable

_IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


def test_only_a_trusted_database_is_used(own_postgres, start_app, monkeypatch, tmp_path):
    genuine = make_certificate(own_postgres.folder / "server.pem")
    genuine.chmod(0o600)
    if UNPRIVILEGED:
        shutil.chown(genuine, UNPRIVILEGED)
    own_postgres.set(ssl_cert_file=genuine, ssl_key_file=genuine, ssl="on", fsync="off")
    eventually(lambda: own_postgres.query(_IS_ENCRYPTED) == [(True,)])
    url = f"{own_postgres.new_database()}?sslmode=verify-full&sslrootcert="

    monkeypatch.setenv("SSL_CERT_FILE", str(make_certificate(tmp_path / "another.pem")))
    with pytest.raises(Unavailable, match="certificate verify failed"):
        start_app(WHIST_DATABASE_URL=f"{url}system")
    assert start_app(WHIST_DATABASE_URL=f"{url}{genuine}").get("/readyz").is_success

    monkeypatch.setenv("SSL_CERT_FILE", str(genuine))
    api = start_app(WHIST_DATABASE_URL=f"{url}system")
    assert api.create().step()["phase"] == "trick_complete"
    assert api.context.database.read(text(_IS_ENCRYPTED)) == [(True,)]
    with pytest.raises(Unavailable, match="does not match host name"):
        start_app(WHIST_DATABASE_URL=f"{url.replace('127.0.0.1', 'localhost')}system")
