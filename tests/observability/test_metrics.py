import contextlib
import uuid
from concurrent.futures import ThreadPoolExecutor

from tests.support import until


@contextlib.contextmanager
def rises(system, by, service, name, **labels):
    before = system.value(service, name, **labels)
    yield
    until(lambda: system.value(service, name, **labels) >= before + by)
    assert system.value(service, name, **labels) == before + by


def test_a_turn_with_many_replies_is_timed_once(system):
    room = system.room()
    with (
        rises(system, 1, "enforcer", "sabia_first_reply_seconds_count", app="cognia"),
        rises(system, 1, "enforcer", "sabia_turn_seconds_count", app="cognia"),
        rises(system, 1, "enforcer", "sabia_messages_total", app="cognia", outcome="understood"),
        rises(system, 2, "enforcer", "sabia_grants_total", bot="cognia", outcome="replied"),
        rises(system, 1, "enforcer", "sabia_grants_total", bot="cdbguru", outcome="replied"),
        rises(system, 1, "enforcer", "sabia_stage_seconds_count", stage="parse"),
        rises(system, 1, "hub", "sabia_sends_total", outcome="accepted"),
    ):
        assert len(system.say(room, "i would like to invest R$ 50 in six months").json()["replies"]) == 5


def test_a_decision_is_counted_under_its_norm(system):
    room = system.room()
    seq = system.say(room, "hello").json()["seq"]
    [decision] = system.http.get(f"/v1/rooms/{room}/events/{seq}/why").json()["decisions"]
    with rises(system, 1, "enforcer", "sabia_decisions_total", norm=decision["norm"], verdict=decision["verdict"]):
        system.say(room, "hello")


def test_what_is_not_understood_is_counted(system):
    with rises(system, 1, "enforcer", "sabia_messages_total", app="cognia", outcome="not_understood"):
        system.say(system.room(), "zxqv blorp wibble")


def test_a_bots_own_reason_for_passing_is_no_label(system):
    room = system.room("flawed")
    with rises(system, 1, "enforcer", "sabia_grants_total", bot="moody", outcome="passed"):
        system.say(room, "kindly pass")
    with rises(system, 1, "enforcer", "sabia_grants_total", bot="moody", outcome="error"):
        system.say(room, "kindly fail")
    assert "kindly" not in str(system.samples())


def test_the_senders_fault_spends_no_error_budget(system):
    with (
        rises(system, 0, "hub", "sabia_sends_total", outcome="failed"),
        rises(system, 1, "hub", "sabia_sends_total", outcome="refused"),
        rises(system, 1, "hub", "sabia_refusals_total", status="413", code="too_large"),
    ):
        system.say(system.room(), "long " * 2000)


def test_a_frozen_bot_shows_in_its_queue_and_frozen_enforcers_in_overdue_turns(system):
    room, queue = system.room("flawed"), "grants.flawed.moody"
    with system.frozen("moody"):
        system.say(room, "hello", wait=False).raise_for_status()
        until(lambda: system.value("hub", "sabia_queue_depth", queue=queue) >= 1)
        until(lambda: system.value("hub", "sabia_queue_age_seconds", queue=queue) > 0.2)
        with system.frozen("enforcer"):
            until(lambda: system.value("hub", "sabia_turn_overdue_seconds") > 0.2)
    until(lambda: system.value("hub", "sabia_queue_depth", queue=queue) == 0)
    until(lambda: system.value("hub", "sabia_turn_overdue_seconds") == 0)


def test_hubs_report_redis_memory(system):
    used, limit = (system.value("hub", f"sabia_redis_memory_{name}") for name in ("bytes", "limit_bytes"))
    assert 0 < used < limit


def test_every_service_names_itself_and_every_name_has_the_prefix(system):
    samples = system.samples()
    components = {each.labels["component"] for each in samples if each.name == "sabia_info"}
    assert components >= {"hub", "enforcer", "parser", "intent", "mediator", "experts"}
    assert [each.name for each in samples if not each.name.startswith("sabia_")] == []


def test_series_do_not_grow_with_rooms_or_unknown_paths(system):
    def visit(_):
        system.say(system.room(), "hello").raise_for_status()
        assert system.http.get(f"/{uuid.uuid4().hex}").status_code == 404

    def series():
        return {(each.name, *sorted(each.labels.items())) for each in system.samples()}

    visit(0)
    before = series()
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(visit, range(1000)))
    # A slow commit can meet a lease's tick. That is a series for an outcome, and not for a room.
    assert {each for each in series() - before if each[0] != "sabia_commits_total"} == set()
