"""`whist-api spec`: the contract, generated from the code."""

import click

from whist_api.app import openapi_document


@click.command()
def spec() -> None:
    """Print the OpenAPI document."""
    click.echo(openapi_document(), nl=False)
