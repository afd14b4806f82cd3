"""This feature tells a platform what has happened, by signed POSTs from a durable outbox."""

from whist_api.core.context import DatabaseGauge, Job, Registry
from whist_api.features.accounts.commands.keys import keys
from whist_api.features.webhooks import commands, models, schemas
from whist_api.features.webhooks.queries.outbox import drop_backlog
from whist_api.features.webhooks.service import delivery, erasure, outbox


def register(registry: Registry) -> None:
    for data in (models.SeatMustAct, models.MatchEnded, models.MatchPaused):
        registry.webhook_types[data.type] = data
    registry.contract_hooks.append(schemas.describe_webhooks)
    registry.write_hooks.append(outbox.queue_match_webhooks)
    registry.jobs += [
        Job("webhooks", delivery.deliver_webhooks, delivery.POLL_SECONDS),
        Job("webhook backlogs", lambda context: outbox.trim_backlogs(context.database), 60),
    ]
    registry.gauges.append(
        DatabaseGauge(
            "whist_webhook_backlog", "Webhooks not yet delivered.", outbox.count_backlog, 5
        )
    )
    registry.status_parts["webhook_backlog"] = outbox.count_backlog
    registry.on_key_revocation.append(drop_backlog)
    # It must run last, since taking a player out of play can queue more webhooks.
    registry.before_player_deletion.insert(0, erasure.forget_player)
    keys.add_command(commands.webhook)
