"""JSON that somebody else wrote: each fault is reported with its place."""

import json
import re
from datetime import datetime
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from bot.exports.problems import Problem
from bot.exports.text import clean

_Model = TypeVar("_Model", bound=BaseModel)
_BACKSLASH = re.compile(r"\\(?:\\|x([01][0-9A-F]))")


def _digits_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _read_iso(value: object) -> object:
    moment = datetime.fromisoformat(value.strip()) if isinstance(value, str) else None
    if moment is None or not 1900 <= moment.year < 3000:
        raise ValueError("not a time")
    return moment


Text = Annotated[str, BeforeValidator(_digits_as_text), AfterValidator(clean)]
IsoTime = Annotated[datetime, BeforeValidator(_read_iso)]
Epoch = Annotated[float, Field(ge=0, lt=32_503_680_000)]


class BadField(Exception):
    """Its text is the field's name. The caller knows the place."""


def load_json(text: str, file: str, first_line: int = 1) -> Any:
    if "\\x" in text:  # Telegram Desktop writes a control character as \x1B, which JSON does not know.
        text = _BACKSLASH.sub(lambda escape: f"\\u00{escape[1]}" if escape[1] else escape[0], text)
    try:
        return json.loads(text, strict=False)
    except ValueError as error:  # Not always a JSONDecodeError: a number can have too many digits.
        raise Problem("json", file=file, line=first_line - 1 + getattr(error, "lineno", 1)) from None


def checked(model: type[_Model], value: object) -> _Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        place = error.errors(include_input=False)[0]["loc"]
        raise BadField(place[0] if place else next(iter(model.model_fields))) from None


def entries(model: type[_Model], values: object, file: str) -> list[_Model]:
    if not isinstance(values, list):
        raise Problem("unknown", file=file)
    found: list[_Model] = []
    try:
        for value in values:
            found.append(checked(model, value))
    except BadField as field:
        raise Problem("field", file=file, entry=len(found) + 1, field=field) from None
    return found


def with_offset(moment: datetime, timezone: ZoneInfo) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone)
