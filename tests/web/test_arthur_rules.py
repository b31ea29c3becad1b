"""The pure functions behind Arthur's eyes, face and sight, run in Chromium."""

import json
import math
from collections import Counter
from statistics import mean, stdev

import pytest

FRAME_MS = 1000 / 30


@pytest.fixture(scope="module")
def run(stack, browser):
    """Evaluates an expression with one of the view's modules as `m`."""
    page = browser.new_page()
    page.goto(stack.url)
    load = "async (name) => { globalThis.m = await import(`/web/apps/arthur/${name}.js`); }"

    def evaluate(module, expression, argument=None):
        page.evaluate(load, module)
        return page.evaluate(expression, argument)

    yield evaluate
    page.close()


def saccades(run, mode, count, seed=1):
    walk = """([mode, length, seed]) => {
      const random = m.seeded(seed);
      let gaze = { x: 0, y: 0 };
      return JSON.stringify(Array.from({ length }, () => (gaze = m.nextSaccade(gaze, mode, random))));
    }"""
    return json.loads(run("gaze", walk, [mode, count, seed]))


def test_a_seed_repeats_the_eyes(run):
    assert saccades(run, "talking", 20) == saccades(run, "talking", 20) != saccades(run, "talking", 20, seed=2)


@pytest.mark.parametrize(
    ("mode", "widest", "mutual", "away"),
    [("talking", 27.5, (93.9, 94.9), (27.8, 24.0)), ("listening", 22.7, (237.5, 47.1), (13.0, 7.1))],
)
def test_saccades_have_the_statistics_of_eyes_alive(run, mode, widest, mutual, away):
    walk = saccades(run, mode, 40_000)
    outward, back = walk[::2], walk[1::2]
    assert {(each["x"], each["y"]) for each in back} == {(0, 0)}

    sizes = [math.hypot(each["x"], each["y"]) for each in outward]
    assert widest - 1 < max(sizes) <= widest
    for degrees in (5, 10, 15):
        expected = (1 - math.exp(-degrees / 6.9)) / (1 - math.exp(-widest / 6.9))
        assert mean(size < degrees for size in sizes) == pytest.approx(expected, abs=0.015)
    for leg in (outward, back):
        assert [each["duration"] for each in leg] == pytest.approx([25 + 2.4 * size for size in sizes])

    angles = Counter(round(math.degrees(math.atan2(each["y"], each["x"]))) % 360 for each in outward)
    shares = [100 * angles[angle] / len(outward) for angle in range(0, 360, 45)]
    assert shares == pytest.approx([15.54, 6.46, 17.69, 7.44, 16.80, 7.89, 20.38, 7.79], abs=1)

    for leg, measured in ((back, mutual), (outward, away)):
        frames = [each["hold"] / FRAME_MS for each in leg]
        assert (mean(frames), stdev(frames)) == pytest.approx(measured, rel=0.06)


def test_he_blinks_more_while_he_talks(run):
    pauses = "(mode) => { const r = m.seeded(3); return Array.from({ length: 2000 }, () => m.blinkPause(mode, r)); }"
    rates = [60_000 / mean(run("gaze", pauses, mode)) for mode in ("listening", "talking")]
    assert rates == pytest.approx([17, 26], rel=0.05)


def test_there_are_ten_expressions_and_any_other_name_is_neutral(run):
    poses = run("expressions", "m.EXPRESSIONS")
    assert " ".join(sorted(poses)) == "anger disgust doubt fear joy neutral sadness sleeping surprise worry"
    assert len({json.dumps(pose) for pose in poses.values()}) == 10
    names = run("expressions", "['joy', 'smug', 'constructor', 7, null].map(m.expressionNamed)")
    assert names == ["joy", *["neutral"] * 4]


def test_he_answers_the_emotion_that_he_sees_unless_he_sleeps(run):
    react = """() => {
      let shown;
      const acting = new m.Acting({ show: (expression) => (shown = expression) }, null, () => {});
      const see = (emotion) => (acting.see(emotion), shown);
      const awake = ["joy", "anger", "sadness", undefined].map(see);
      acting.setAsleep(true);
      return [...awake, see("joy")];
    }"""
    assert run("acting", react) == ["joy", "worry", "sadness", "neutral", "sleeping"]


def test_lips_open_for_vowels_and_shut_for_m_and_pauses(run):
    shapes = run("expressions", "[...'áom '].map((letter) => m.saying(m.EXPRESSIONS.joy, letter))")
    assert [shape["mouthOpen"] > 0 for shape in shapes] == [True, True, False, False]
    assert shapes[1]["mouthWidth"] < shapes[0]["mouthWidth"]


@pytest.mark.parametrize(
    ("frames", "seen"),
    [
        ("aaaa", "..Aa"),
        ("aaa--a", "..A..a"),
        ("aaabaa", "..A.aa"),
        ("aaabbbb", "..A..Bb"),
        ("ab-ab-ab", "........"),
    ],
)
def test_a_face_arrives_once_and_a_stray_frame_is_nobody(run, frames, seen):
    """A letter is a person, and a dash is no face. A capital is an arrival, and a dot sends no senses."""
    watch = """(frames) => {
      let watch = m.NOBODY;
      return [...frames].map((who, index) => {
        const face = Array(128).fill((who === "a" ? 0.1 : 0.17) + index / 1000);
        watch = m.afterFrame(watch, who === "-" ? undefined : { face, emotion: who });
        const seen = m.impression(watch)?.emotion ?? ".";
        return watch.arrived ? seen.toUpperCase() : seen;
      }).join("");
    }"""
    assert run("sightings", watch, frames) == seen
