"""Builds the Grafana dashboards that the chart ships. With --check, fails if the files are out of date."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from grafana_foundation_sdk.builders import dashboard, prometheus, stat, timeseries
from grafana_foundation_sdk.builders.common import GraphThresholdsStyleConfig, ReduceDataOptions, VizLegendOptions
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.common import BigValueColorMode, GraphTresholdsStyleMode
from grafana_foundation_sdk.models.dashboard import (
    DashboardCursorSync,
    DataSourceRef,
    Threshold,
    ThresholdsMode,
    VariableRefresh,
)

FOLDER = Path(__file__).parents[2] / "deploy/helm/sabia/dashboards"
SOURCE = DataSourceRef(type_val="prometheus", uid="${datasource}")
GRID_WIDTH = 24
WHOLE_RANGE = "$__range"
# The chart replaces these two numbers, and the bucket and the app in QUICK, with the values of its objectives.
AVAILABILITY, LATENCY = 0.999, 0.99
BY_BOT = ("sabia_grants", "sabia_bot_seconds", "sabia_model_tokens")
BY_APP = (
    *BY_BOT,
    "sabia_first_reply",
    "sabia_turn_seconds",
    "sabia_messages",
    "sabia_decisions",
    "sabia_norms",
    "sabia_rates",
)


class Panel(NamedTuple):
    title: str
    about: str
    unit: str
    queries: dict[str, str]
    """PromQL, by legend."""
    least: float | None = None
    """A value below this is red."""
    most: float | None = None
    """A value from this up is red."""


class Board(NamedTuple):
    title: str
    figures: list[Panel]
    graphs: list[Panel]


def rate(series: str, by: str = "", window: str = "$__rate_interval") -> str:
    return f"sum by ({by}) (rate({series}[{window}]))"


def quantile(share: float, buckets: str, by: str = "") -> str:
    return f"histogram_quantile({share}, {rate(buckets, f'le, {by}' if by else 'le')})"


def percentiles(buckets: str) -> dict[str, str]:
    return {f"p{percent}": quantile(percent / 100, buckets) for percent in (50, 95, 99)}


def ratio(part: str, whole: str, by: str = "", window: str = "$__rate_interval") -> str:
    return f"{rate(part, by, window)} / {rate(whole, by, window)}"


def unavailable(window: str = "$__rate_interval") -> str:
    failed = f"sum(rate({FAILED}[{window}]) or rate(sabia_unanswered_total[{window}]))"
    return f"{failed} / {rate(SENT, window=window)}"


def by_service(aggregate: str, per_process: str) -> dict[str, str]:
    """A service that has died shows as zero."""
    joined = f"{per_process} * on (namespace, instance) group_left (component, bot) sabia_info"
    seen = f"max by (component, bot) (max_over_time(sabia_info[{WHOLE_RANGE}]))"
    return {"{{component}} {{bot}}": f"{aggregate} by (component, bot) ({joined}) or 0 * {seen}"}


FAILED = 'sabia_sends_total{outcome="failed"}'
SENT = 'sabia_sends_total{outcome!="refused"}'
QUICK = 'sabia_first_reply_seconds_bucket{app!~"trio", le="1.0"}'
ANSWERED = 'sabia_first_reply_seconds_count{app!~"trio"}'
FIRING = 'ALERTS{alertname=~"Sabia.*", alertstate="firing"}'
UNCLEAR = 'sabia_messages_total{outcome="not_understood"}'
FOR_BOTS = 'sabia_messages_total{outcome=~"understood|not_understood"}'
BROKEN = 'sabia_grants_total{outcome=~"timeout|error|refused"}'

SERVICE_LEVELS = Board(
    "Service levels",
    figures=[
        Panel(
            "Availability",
            "Messages that were accepted and not left with an apology, in all apps.",
            "percentunit",
            {"": f"1 - {unavailable(WHOLE_RANGE)}"},
            least=AVAILABILITY,
        ),
        Panel(
            "First reply in time",
            "Of the turns that had a reply, except in apps that are slow by design.",
            "percentunit",
            {"": ratio(QUICK, ANSWERED, window=WHOLE_RANGE)},
            least=LATENCY,
        ),
        Panel(
            "Error budget left",
            "Of the failures that each objective allows in 30 days.",
            "percentunit",
            {
                "availability": f"1 - {unavailable('30d')} / (1 - {AVAILABILITY})",
                "latency": f"1 - (1 - {ratio(QUICK, ANSWERED, window='30d')}) / (1 - {LATENCY})",
            },
            least=0.25,
        ),
        Panel("Open sockets", "People connected now.", "short", {"": "sum(sabia_sockets)"}),
    ],
    graphs=[
        Panel(
            "Firing alerts",
            "Each with its culprit.",
            "short",
            {
                "all": f"count({FIRING}) or vector(0)",
                "{{alertname}} {{component}}{{peer}}{{queue}}{{model}} {{app}} {{bot}}": FIRING,
            },
            most=1,
        ),
        Panel(
            "Time to first reply",
            "From the commit of a message to that of a bot's first reply.",
            "s",
            percentiles("sabia_first_reply_seconds_bucket"),
        ),
        Panel(
            "Time to the end of a turn",
            "From the commit of a message until no grant is open, for turns with a reply.",
            "s",
            percentiles("sabia_turn_seconds_bucket"),
        ),
        Panel(
            "Time to accept a message",
            "From its arrival at a hub, through understanding, to its acknowledgement.",
            "s",
            percentiles('sabia_stage_seconds_bucket{stage="accept"}'),
        ),
        Panel(
            "Error-budget burn",
            "At 1, a budget lasts exactly its 30 days.",
            "short",
            {
                "availability": f"{unavailable()} / (1 - {AVAILABILITY})",
                "latency": f"(1 - {ratio(QUICK, ANSWERED)}) / (1 - {LATENCY})",
            },
            most=6,
        ),
        Panel(
            "Messages sent",
            "Refused is the sender's doing; failed is the service's.",
            "reqps",
            {"{{outcome}}": rate("sabia_sends_total", "outcome")},
        ),
        Panel(
            "Refusals",
            "Every problem told to a client, over HTTP or a WebSocket.",
            "reqps",
            {"{{status}} {{code}}": rate("sabia_refusals_total", "status, code")},
        ),
        Panel(
            "Overdue turns",
            "How long ago a lease or deadline ran out that no enforcer has acted on.",
            "s",
            {"longest": "max(sabia_turn_overdue_seconds)"},
            most=30,
        ),
    ],
)

SERVICES = Board(
    "Services and scaling",
    figures=[
        Panel("Ready replicas", "Processes that pass readiness.", "short", by_service("sum", "sabia_ready"), least=1)
    ],
    graphs=[
        Panel(
            "CPU of the busiest replica",
            "A replica uses about one core at most. Add replicas well before that.",
            "percentunit",
            by_service("max", "rate(sabia_process_cpu_seconds_total[$__rate_interval])"),
            most=0.8,
        ),
        Panel(
            "Memory of the largest replica",
            "Resident memory.",
            "bytes",
            by_service("max", "sabia_process_resident_memory_bytes"),
        ),
        Panel(
            "Queue depth",
            "Proposals wait for enforcers, and grants for their bot.",
            "short",
            {"{{queue}}": "max by (queue) (sabia_queue_depth)"},
        ),
        Panel(
            "Queue age",
            "The wait of the oldest message. A queue drops what is 10 s old.",
            "s",
            {"{{queue}}": "max by (queue) (sabia_queue_age_seconds)"},
            most=2,
        ),
        Panel(
            "Time per stage, p95",
            "Accept holds understand and commit; understand holds parse and classify.",
            "s",
            {"{{stage}}": quantile(0.95, "sabia_stage_seconds_bucket", "stage")},
        ),
        Panel(
            "Time in bots' handlers, p95",
            "Per grant.",
            "s",
            {"{{app}} {{bot}}": quantile(0.95, "sabia_bot_seconds_bucket", "app, bot")},
        ),
        Panel(
            "Understanding, by replica",
            "Texts a second. One service's replicas should be level.",
            "ops",
            {
                "parser {{instance}}": rate("sabia_parser_utterances_total", "instance"),
                "intent {{instance}}": rate("sabia_intent_queries_total", "instance"),
            },
        ),
        Panel(
            "Hubs",
            "A hub refuses messages once its places reach SABIA_MAX_IN_FLIGHT.",
            "short",
            {"places {{instance}}": "sabia_admission_places", "sockets {{instance}}": "sabia_sockets"},
        ),
        Panel(
            "Commits",
            "A conflict is tried again. Unavailable means that Redis did not take it.",
            "ops",
            {"{{outcome}}": rate("sabia_commits_total", "outcome")},
        ),
        Panel(
            "Redis memory",
            "On the fullest master.",
            "bytes",
            {"used": "max(sabia_redis_memory_bytes)", "limit": "max(sabia_redis_memory_limit_bytes)"},
        ),
        Panel(
            "Archive lag",
            "How far the database is behind Redis.",
            "s",
            {"lag": "max(sabia_archive_lag_seconds)"},
            most=120,
        ),
    ],
)

QUALITY = Board(
    "Conversation quality",
    figures=[
        Panel(
            "Not understood",
            "Of the messages meant for bots.",
            "percentunit",
            {"": ratio(UNCLEAR, FOR_BOTS, window=WHOLE_RANGE)},
        ),
        Panel(
            "Age of the rates",
            "Time since the date of the rates that the experts use.",
            "s",
            {"{{app}}": "max by (app) (sabia_rates_age_seconds)"},
        ),
        Panel(
            "Unsound norms files",
            "Apps whose changed norms were rejected, so that older ones still serve.",
            "short",
            {"": "sum(max by (app) (sabia_norms_rejected))"},
            most=1,
        ),
    ],
    graphs=[
        Panel(
            "Share not understood",
            "Of the messages meant for bots. Adding examples lowers it.",
            "percentunit",
            {"{{app}}": ratio(UNCLEAR, FOR_BOTS, "app")},
        ),
        Panel(
            "People's messages",
            "Degraded means that the parser or the intent service could not be reached.",
            "ops",
            {"{{outcome}}": rate("sabia_messages_total", "outcome")},
        ),
        Panel(
            "Grants by outcome",
            "How bots' grants ended.",
            "ops",
            {"{{outcome}}": rate("sabia_grants_total", "outcome")},
        ),
        Panel(
            "Failed grants, by bot",
            "The share that timed out, raised an error or broke a rule.",
            "percentunit",
            {"{{app}} {{bot}}": ratio(BROKEN, "sabia_grants_total", "app, bot")},
            most=0.2,
        ),
        Panel(
            "Model tokens",
            "A second, as bots report them.",
            "short",
            {
                "all": "sum(rate(sabia_model_tokens_total[$__rate_interval])) or vector(0)",
                "{{app}} {{bot}} {{kind}}": rate("sabia_model_tokens_total", "app, bot, kind"),
            },
        ),
        Panel(
            "Decisions by norm",
            "Verdicts on members as each event is read.",
            "ops",
            {"{{app}} {{norm}}: {{verdict}}": rate("sabia_decisions_total", "app, norm, verdict")},
        ),
        Panel(
            "Grants sent again",
            "Their lease ran out: a bot's replica died, froze or is behind.",
            "ops",
            {"{{app}} {{bot}}": rate("sabia_grants_resent_total", "app, bot")},
        ),
    ],
)


def filtered(query: str) -> str:
    def narrow(series: re.Match[str]) -> str:
        app, bot = series[1].startswith(BY_APP) and 'app=~"$app"', series[1].startswith(BY_BOT) and 'bot=~"$bot"'
        matchers = ", ".join(filter(None, ('namespace=~"$namespace"', app, bot, series[2])))
        return f"{series[1]}{{{matchers}}}"

    return re.sub(r"(sabia_\w+|ALERTS)(?:\{(.*?)\})?", narrow, query)


def fill(builder: stat.Panel | timeseries.Panel, panel: Panel, number: int, *, instant: bool) -> None:
    builder.id(number).title(panel.title).description(panel.about).unit(panel.unit).datasource(SOURCE)
    first, then, limit = ("red", "green", panel.least) if panel.least else ("green", "red", panel.most)
    steps = [Threshold(color=first), *([Threshold(value=limit, color=then)] if limit else [])]
    builder.thresholds(dashboard.ThresholdsConfig().mode(ThresholdsMode.ABSOLUTE).steps(steps))
    for letter, (legend, query) in zip("ABCD", panel.queries.items(), strict=False):
        target = prometheus.Dataquery().ref_id(letter).expr(filtered(query)).legend_format(legend)
        builder.with_target(target.instant() if instant else target.range())


def choice(label: str, series: str) -> dashboard.QueryVariable:
    return (
        dashboard.QueryVariable(label)
        .label(label.capitalize())
        .datasource(SOURCE)
        .query(f"label_values({series}, {label})")
        .refresh(VariableRefresh.ON_TIME_RANGE_CHANGED)
        .include_all(True)
        .all_value(".*")
    )


def build(uid: str, board: Board) -> str:
    built = (
        dashboard.Dashboard(f"Sabiá: {board.title}")
        .uid(uid)
        .tags(["sabia"])
        .time("now-3h", "now")
        .refresh("30s")
        .tooltip(DashboardCursorSync.CROSSHAIR)
        .with_variable(dashboard.DatasourceVariable("datasource").label("Data source").type("prometheus"))
        .with_variable(choice("namespace", "sabia_info"))
        .with_variable(choice("app", 'sabia_grants_total{namespace=~"$namespace"}'))
        .with_variable(choice("bot", 'sabia_grants_total{namespace=~"$namespace", app=~"$app"}'))
    )
    for number, panel in enumerate(board.figures, 1):
        figure = stat.Panel().span(GRID_WIDTH // len(board.figures)).height(4).color_mode(BigValueColorMode.VALUE)
        fill(figure.reduce_options(ReduceDataOptions().calcs(["lastNotNull"])), panel, number, instant=True)
        built.with_panel(figure)
    for number, panel in enumerate(board.graphs, len(board.figures) + 1):
        graph = timeseries.Panel().span(GRID_WIDTH // 2).height(8).min(0).legend(VizLegendOptions().show_legend(True))
        graph.thresholds_style(GraphThresholdsStyleConfig().mode(GraphTresholdsStyleMode.DASHED))
        fill(graph, panel, number, instant=False)
        built.with_panel(graph)
    return JSONEncoder(sort_keys=True, indent=2, ensure_ascii=False).encode(built.build()) + "\n"


def main() -> None:
    boards = {"sabia-service-levels": SERVICE_LEVELS, "sabia-services": SERVICES, "sabia-conversations": QUALITY}
    for uid, board in boards.items():
        path, text = FOLDER / f"{uid}.json", build(uid, board)
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path.name} is out of date. Run tools/scripts/generate_dashboards.py.")


if __name__ == "__main__":
    main()
