"""Define the fields for a timetable's times, time zones and months."""

import re
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from marshmallow import fields

from whist_api.api.schemas.base import doc
from whist_api.api.schemas.fields import Text, invalid


class LocalTime(fields.Field[datetime]):
    """Takes a date and time. With no offset, it is the one on the clocks of the time zone."""

    _DAY = "((0[1-9]|1[0-2])-(0[1-9]|[12][0-9])|(0[13-9]|1[0-2])-30|(0[13578]|1[02])-31)"
    _MINUTE = "([01][0-9]|2[0-3]):[0-5][0-9]"
    _PATTERN = rf"^2[0-9]{{3}}-{_DAY}[Tt]{_MINUTE}(:[0-5][0-9](\.[0-9]+)?)?([Zz]|[-+]{_MINUTE})?$"

    def __init__(self, description: str, **options: Any) -> None:
        described = f"{description} With no offset, it is a local time in `time_zone`."
        super().__init__(metadata=doc(described, type="string", pattern=self._PATTERN), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> datetime:
        if isinstance(value, str) and re.fullmatch(self._PATTERN, value):
            with suppress(ValueError):
                return datetime.fromisoformat(value.upper())
        raise invalid("wrong_type", variant="local_time")


class TimeZone(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(64, metadata=doc("An IANA name, such as `Europe/London`."), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if super()._deserialize(value) not in _time_zones():
            raise invalid("unknown_time_zone")
        return str(value)


@cache
def _time_zones() -> set[str]:
    return available_timezones() - {"localtime"}  # that one differs from server to server


class Season(fields.String):
    _PATTERN = "^[0-9]{4}-(0[1-9]|1[0-2])$"

    def __init__(self, description: str) -> None:
        super().__init__(metadata=doc(description, pattern=self._PATTERN))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not re.fullmatch(self._PATTERN, value):
            raise invalid("wrong_type", variant="season")
        return str(value)
