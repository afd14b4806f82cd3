"""The marshmallow schemas, which are the only source of the contract's shapes."""
