"""Classes, closures, generators, exceptions and coroutines."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass
class Entry:
    amount: float
    number: int = 0

    def __add__(self, other: Entry) -> Entry:
        return Entry(self.amount + other.amount)


class Account:
    opened = 0

    def __init__(self, owner: str, *, limit: int = 100) -> None:
        self.owner, self.limit = owner, limit
        self.entries: list[Entry] = []
        self.total = Entry(0)

    def add(self, amount: float) -> None:
        if self.balance + amount < -self.limit:
            raise ValueError(f"{self.owner} is overdrawn")
        self.entries.append(Entry(amount, number=len(self.entries)))
        self.total += self.entries[-1]

    @property
    def balance(self) -> float:
        return self.total.amount

    def __iter__(self) -> Iterator[Entry]:
        yield from self.entries


class Savings(Account):
    def add(self, amount: float) -> None:
        super().add(amount * 1.01)


def counter(count: int) -> Callable[..., int]:
    def advance(step: int = 1, *more: int, **named: int) -> int:
        nonlocal count
        count += step + len(more) + len(named)
        return count

    return advance


async def doubled(account: Account) -> float:
    await asyncio.sleep(0)
    return 2 * sum(entry.amount for entry in account)


async def audit(accounts: list[Account]) -> list[float]:
    return await asyncio.gather(*map(doubled, accounts[:20]))


advance = counter(0)
by_owner: dict[str, Account] = {}
for i in range(1000):
    owner = f"user-{i * 17 % 141}"
    if owner not in by_owner:
        by_owner[owner] = Account(owner) if i % 2 else Savings(owner, limit=50)
        Account.opened += 1
    with contextlib.suppress(ValueError):
        by_owner[owner].add(-i / 4 if advance() % 7 == 0 else i)
    try:
        advance(*(1, 2), turn=by_owner[owner].entries[3].number)
    except IndexError as error:
        assert isinstance(error, LookupError) and hasattr(error, "args")
print(asyncio.run(audit(list(by_owner.values())))[:3], Account.opened, by_owner["user-0"].total)
