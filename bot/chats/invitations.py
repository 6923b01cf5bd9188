"""The secret codes with which the operator adds the bot to a group.

A code shows in the group that it activates. So it belongs to the first account that uses it, and
is worthless to everyone who reads it there.
"""

import secrets

from storage.store import Transaction

_FACT = "invitations"


def unused_code(store: Transaction) -> str:
    owners: dict[str, str | None] = store.fact(_FACT) or {}
    code = next((code for code, owner in owners.items() if owner is None), secrets.token_urlsafe(18))
    store.set_fact(_FACT, owners | {code: None})
    return code


def redeem(store: Transaction, code: str, user: str) -> bool:
    owners: dict[str, str | None] = store.fact(_FACT) or {}
    if code not in owners or owners[code] not in (None, user):
        return False
    store.set_fact(_FACT, owners | {code: user})
    return True
