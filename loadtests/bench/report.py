"""The report: one HTML file, with its charts inside."""

import html
import io

import matplotlib
from matplotlib.figure import Figure

matplotlib.rcParams.update(
    {"font.size": 10, "axes.spines.top": False, "axes.spines.right": False, "svg.fonttype": "none"}
)

_STYLE = (
    "body{font:15px/1.5 system-ui;max-width:60rem;margin:2rem auto;padding:0 1rem;color:#222}"
    "table{border-collapse:collapse}td,th{padding:.25rem .8rem;border-bottom:1px solid #ddd;text-align:right}"
    "td:first-child,th:first-child{text-align:left}svg{max-width:100%;height:auto}"
)
_RUNS = {
    "one": "One user",
    "rasa_one": "Rasa, one user",
    "eight": "Eight users",
    "rasa_eight": "Rasa, eight users",
    "loaded": "64 users",
    "rasa_loaded": "Rasa, 64 users",
    "saturated": "200 users",
    "rasa_saturated": "Rasa, 200 users",
    "one_thinking": "One user, thinking 1 to 2 s",
    "eight_thinking": "Eight users, thinking 1 to 2 s",
}


def render(figures, made):
    sections = [_SECTIONS[name](figures[name]) for name in _SECTIONS if name in figures]
    sections.append(_table("When each part ran", ("Part", "Finished"), made.items()))
    head = f"<!doctype html><meta charset=utf-8><title>Sabiá benchmark</title><style>{_STYLE}</style>"
    note = (
        "Times run from when a message was due, and leave out the turns that failed. "
        "CPU counts every process, NATS and Redis too, per user message."
    )
    return f"{head}<h1>Sabiá benchmark</h1><p>{note}</p>{''.join(sections)}"


def _table(title, header, rows):
    def row(cells, tag):
        return "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells)

    return f"<h2>{title}</h2><table>{row(header, 'th')}{''.join(row(cells, 'td') for cells in rows)}</table>"


def _chart(title, x_label, y_label, draw):
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    axes = figure.subplots()
    draw(axes)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.set_ylim(bottom=0 if axes.get_yscale() == "linear" else None)
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(svg := io.StringIO(), format="svg")
    return f"<h2>{title}</h2>{svg.getvalue()[svg.getvalue().index('<svg') :]}"


def _runs(title, runs):
    header = (
        "",
        "Turns/s",
        "First reply p50 ms",
        "Last reply p50",
        "p95",
        "p99",
        "CPU ms",
        "Generator CPU ms",
        "Failures",
    )
    rows = [
        (
            name,
            run["turns_per_second"],
            run["ms"].get("first reply", {}).get("p50", ""),
            *(run["ms"].get("last reply", {}).get(point, "") for point in ("p50", "p95", "p99")),
            run["cpu_ms"],
            run["generator_cpu_ms"],
            sum(run["failures"].values()),
        )
        for name, run in runs.items()
    ]
    return _table(title, header, rows)


def _bars(title, unit, values):
    return _chart(title, "", unit, lambda axes: axes.bar_label(axes.bar(list(values), list(values.values())), fmt="%g"))


def _paper(figures):
    def by_bot(responses):
        def draw(axes):
            for bot in sorted({row[1] for row in responses}):
                axes.bar(*zip(*((row[0], row[3]) for row in responses if row[1] == bot), strict=True), label=bot)

        return draw

    def spread(axes):
        ids, _, *series = zip(*figures["eight"]["responses"]["d1"], strict=True)
        for label, values in zip(("minimum", "median", "maximum"), series, strict=True):
            axes.plot(ids, values, marker=".", label=label)

    ratios = [
        (label, one, eight, round(eight / one, 2))
        for label, kind in (("No think time", ""), ("1 to 2 s of it", "_thinking"))
        for one, eight in [(figures[f"one{kind}"]["concluding_ms"], figures[f"eight{kind}"]["concluding_ms"])]
    ]
    parts = [
        _runs("The dialogue d1", {label: figures[name] for name, label in _RUNS.items() if name in figures}),
        *(
            _chart(f"Test 1: one user, {name}", "Response id", "Median ms", by_bot(responses))
            for name, responses in sorted(figures["test1"]["responses"].items())
        ),
        _chart("Test 2: eight users, d1", "Response id", "ms", spread),
        _table("Concluding replies, eight users against one", ("", "One, ms", "Eight, ms", "Ratio"), ratios),
        _bars("CPU by service: d1, 64 users", "ms per user message", figures["loaded"]["cpu_ms_by_service"]),
    ]
    if "rasa_rest_mb" in figures:
        parts.append(f"<p>Rasa at rest: {figures['rasa_rest_mb']} MB resident.</p>")
    return "".join(parts)


def _rooms(figures):
    def draw(axes):
        for point in ("p50", "p95", "p99"):
            axes.plot(
                list(map(int, figures)), [run["ms"]["last reply"][point] for run in figures.values()], "o-", label=point
            )
        axes.set_yscale("log")

    table = _runs(
        "Live rooms, each with a message every 10 s", {f"{count} rooms": run for count, run in figures.items()}
    )
    services = list(next(iter(figures.values()))["cpu_ms_by_service"])
    by_service = "".join(
        _table(title, ("Rooms", *services), [(count, *map(run[key].get, services)) for count, run in figures.items()])
        for title, key in (("CPU by service, ms per message", "cpu_ms_by_service"), ("Resident MB", "memory_mb"))
    )
    return table + _chart("Latency against load", "Rooms", "ms to the last reply", draw) + by_service


def _timings(title):
    def section(run):
        rows = [(name, *ms.values()) for name, ms in run["ms"].items()]
        rows.append(("failures", sum(run["failures"].values())))
        return _table(title, ("ms", "min", "p50", "p95", "p99", "max"), rows)

    return section


def _soak(run):
    def draw(axes):
        minutes, memories = zip(*run["memory_by_minute"], strict=True)
        for name in memories[0]:
            axes.plot(minutes, [memory.get(name) for memory in memories], label=name)

    return _runs("Soak", {"100 rooms": run}) + _chart("Memory during the soak", "Minutes", "Resident MB", draw)


def _history(figures):
    names = next(iter(figures.values()))
    return _table("History", ("", *figures), ([name, *(each[name] for each in figures.values())] for name in names))


def _compared(title, columns):
    """A row for each side of a comparison. `columns` maps each heading to its figure's name."""

    def section(figures):
        rows = [(side.replace("_", " "), *map(it.get, columns.values())) for side, it in figures.items()]
        return _table(title, ("", *columns), rows)

    return section


_CPU = {"CPU ms": "cpu_ms", "Against the first": "cpu_ratio", "Load average": "load_average"}
_CONFLICTS = {"Conflicts, %": "conflict_percent"}
_SECTIONS = {
    "history": _history,
    "paper": _paper,
    "cost": _compared("CPU per message: d1, 64 users", _CPU),
    "rooms": _rooms,
    "live-rooms": _compared("Live rooms at p99 under 1 s", {"Carried": "carried", "Too many": "too_many"}),
    "replicas": _compared("Replicas: d1, 64 users", _CONFLICTS | _CPU),
    "quota": _compared(
        "Enforcers, each held by a CPU quota",
        {"Turns/s": "turns_per_second", "Speed-up": "speed_up", "Cores each": "cores_each"} | _CONFLICTS,
    ),
    "rest": lambda it: _bars(
        f"Memory at rest: {sum(it['rss'].values())} MB resident, {sum(it['pss'].values())} MB proportional",
        "Resident MB",
        it["rss"],
    ),
    "long-room": lambda it: _table("A long room", it.keys(), [it.values()]),
    "sockets": lambda it: _table("Idle sockets", it.keys(), [it.values()]),
    "crowded": _timings("A crowded room: 1,000 listening, 20 talking"),
    "storm": _timings("A reconnect storm of 500"),
    "scaling": lambda it: _table(
        "Replicas of a slow bot",
        ("Replicas", "Turns/s", "Failures"),
        [(count, run["turns_per_second"], sum(run["failures"].values())) for count, run in it.items()],
    ),
    "soak": _soak,
}
