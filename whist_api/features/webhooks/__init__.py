"""This feature tells a platform what has happened, by signed POSTs from a durable outbox."""

from whist_api.core.context import DatabaseGauge, Job, Registry
from whist_api.features.accounts.commands import keys
from whist_api.features.webhooks import commands, models, queries, schemas
from whist_api.features.webhooks.service import delivery, outbox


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
    registry.on_key_revocation.append(queries.drop_backlog)
    keys.add_command(commands.webhook)
