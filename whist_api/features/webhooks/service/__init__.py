"""This package queues webhooks and delivers them."""
