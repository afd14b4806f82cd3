"""Define an entry of the catalogue."""

from dataclasses import dataclass
from string import Formatter


@dataclass(frozen=True, slots=True)
class Message:
    code: str
    template: str
    variant: str | None = None  # tells apart the sentences of one code
    extra: tuple[str, ...] = ()  # params that the English sentence does not use
    counts: str | None = None  # the param whose number chooses a translation's plural form

    @property
    def context(self) -> str:
        """Return the gettext context, which tells a translator when the sentence is said."""
        return f"{self.code}.{self.variant}" if self.variant else self.code

    @property
    def params(self) -> list[str]:
        """List every param that a reason with this sentence may carry."""
        used = [name for _, name, _, _ in Formatter().parse(self.template) if name]
        return [*dict.fromkeys([*used, *self.extra])]
