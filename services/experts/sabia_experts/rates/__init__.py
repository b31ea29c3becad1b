"""Where rates come from: the app's dated file, an operator's file, or the central bank."""

from sabia_experts.rates.source import RateSettings, RateSource

__all__ = ["RateSettings", "RateSource"]
