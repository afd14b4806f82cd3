"""This package holds what any worker needs: logs, metrics, the clock and concurrency helpers."""
