"""paygym's api tasks for verifiers, which finds each plugin class in `__all__`."""

from .harness import PaygymEnv, PaygymHarness
from .taskset import PaygymTaskset

__all__ = ["PaygymEnv", "PaygymHarness", "PaygymTaskset"]
