"""What every service process shares: settings, logs, probes, metrics, traces and an orderly stop."""

from sabia.runtime.service import Service, run

__all__ = ["Service", "run"]
