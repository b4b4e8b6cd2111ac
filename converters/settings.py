"""The base of everything that is read from a settings file or a header."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from converters.errors import InputError


class Settings(BaseModel):
    """Frozen, and strict about unknown keys, so that a misspelt one is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def checked(cls, values: Mapping[str, Any], origin: object) -> Self:
        """Validate `values`; a fault is reported with its key and with `origin`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            key = ".".join(map(str, fault["loc"]))
            cause = "no such setting" if fault["type"] == "extra_forbidden" else fault["msg"]
            parts = (str(origin), key, cause.removeprefix("Value error, "))
            raise InputError(": ".join(filter(None, parts))) from error
