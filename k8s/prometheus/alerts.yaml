# A Prometheus rule file. For the Prometheus Operator, it is the `spec` of a PrometheusRule.
groups:
  - name: whist-api
    rules:
      - alert: WhistDown
        expr: absent(whist_waiters)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica can be scraped.
          runbook: docs/operations.md#whistdown

      - alert: WhistDatabaseFailing
        # At a scrape a minute, this window still has two samples if one scrape is lost. `for` is
        # longer than the window, so that one short failure wakes nobody.
        expr: sum(rate(whist_database_failures_total[3m])) > 0
        for: 4m
        labels: {severity: critical}
        annotations:
          summary: The database keeps failing to answer.
          runbook: docs/operations.md#whistdatabasefailing

      - alert: WhistInternalErrors
        # An operation's first 500 begins a new series, in which increase() sees nothing.
        expr: >-
          sum by (operation) (
            increase(whist_requests_total{status="500"}[10m]) > 0
            or whist_requests_total{status="500"} unless whist_requests_total{status="500"} offset 10m
          )
        labels: {severity: warning}
        annotations:
          summary: A request was answered 500.
          runbook: docs/operations.md#whistinternalerrors

      - alert: WhistWorkerHeldUp
        expr: >-
          histogram_quantile(0.99, sum by (instance, le) (rate(whist_event_loop_lag_seconds_bucket[5m])))
          > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Requests queue for over a quarter of a second before they are read.
          runbook: docs/operations.md#whistworkerheldup

      - alert: WhistWaitersNearlyFull
        expr: whist_waiters > 0.8 * whist_waiter_capacity
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A replica will soon refuse waits and streams.
          runbook: docs/operations.md#whistwaitersnearlyfull

      - alert: WhistWebhooksBackedUp
        expr: max(whist_webhook_backlog) > 1000
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Over 1,000 webhooks have been queued for half an hour.
          runbook: docs/operations.md#whistwebhooksbackedup
