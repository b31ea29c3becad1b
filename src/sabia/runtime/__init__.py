"""What every service process shares: settings, logs, probes, metrics and an orderly stop."""

from sabia.runtime.service import Service, run

__all__ = ["Service", "run"]
