"""Scenarios by name. Each is a function of the agent's driver, which knows the agent's tools."""

from collections.abc import Callable

from drivers.driver import Driver
from script import Scenario

Maker = Callable[..., Scenario]
MAKERS: list[tuple[str, tuple[str, ...], Maker]] = []


def scenario(*agents: str) -> Callable[[Maker], Maker]:
    """Registers a scenario for these agents, or for all."""

    def register(maker: Maker) -> Maker:
        MAKERS.append((maker.__name__.replace("_", "-"), agents, maker))
        return maker

    return register


def scenarios_of(driver: Driver) -> dict[str, Scenario]:
    return {
        name: maker(driver)
        for name, agents, maker in MAKERS
        if (driver.name in agents if agents else name not in driver.cannot)
    }
