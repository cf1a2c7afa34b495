"""The studio as a songwriter uses it, in a real browser."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect
from served import LYRIC, served
from songs import random_song

import cantilena
from cantilena import export

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(visit, studio):
    return ready(visit(f"{studio}/?song={uuid.uuid4().hex}", refusals=[422]))


def ready(page):
    expect(page.locator("#app")).not_to_have_attribute("inert", "")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, number):
    return page.locator("#lines > li").nth(number - 1)


def compose(page, text=LYRIC):
    page.locator("#text").fill(text)
    page.locator("[name=seed]").evaluate(
        "field => { field.value = 1; field.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    page.locator("#write").click()
    expect(row(page, 1).locator(".score")).to_be_visible()


def stored(page):
    """The work as the library has it, once it is saved."""
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#saved")).to_have_attribute("data-status", "saved")
    return page.request.get(page.url.replace("/?song=", "/api/library/")).json()["work"]


def lines(page):
    work = stored(page)
    sections = work["takes"][work["current"]]["song"]["sections"]
    return [line["syllables"] for section in sections for line in section["lines"]]


def changed(old, new):
    return [n for n, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b]


def upload(page, name, data):
    page.locator("#file").set_input_files({"name": name, "mimeType": "audio/midi", "buffer": data})


def test_words_are_corrected_set_downloaded_and_still_there_after_a_reload(page, tmp_path):
    page.get_by_label("Lyrics", exact=True).fill(LYRIC)
    page.locator(".word").nth(1).click()
    page.get_by_label("Or give a word that sounds the same").fill("wreck erred")
    button(page, "Correct").click()
    expect(page.locator("#text")).to_have_value(LYRIC.replace("record", "record{wreck erred}"))
    page.get_by_label("Key").select_option("G major")
    page.get_by_label("Metre").select_option("3/4")
    button(page, "Write the tune").click()
    expect(row(page, 2).locator(".syllable").last).to_have_text("street")

    page.get_by_label("Title").fill("Morning rain")
    button(page, "Download").click()
    with page.expect_download() as download:
        page.locator("[data-format=mid]").click()
    assert download.value.suggested_filename == "Morning rain.mid"
    download.value.save_as(tmp_path / "song.mid")
    song = cantilena.load(tmp_path / "song.mid")
    assert (song.title, str(song.key), str(song.meter)) == ("Morning rain", "G major", "3/4")
    assert song.lines[0].text == "I record the morning rain"

    before = lines(page)
    page.locator("#text").press_sequentially("and", delay=0)
    typed = page.locator("#text").input_value()
    page.reload()
    expect(ready(page).locator("#text")).to_have_value(typed)
    expect(row(page, 1).locator(".score")).to_be_visible()
    assert lines(page) == before


def test_a_dropped_tune_gets_words(page):
    tune = random_song(3, lines=2, meter="4/4")
    bare = tune.with_syllables(type(s)("", s.notes) for s in tune.syllables)
    button(page, "I have a tune").click()
    page.get_by_label("What is it about?").fill("the sea")
    drop = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "tune.mid"));
            return transfer;
        }""",
        list(export.to_bytes(bare, ".mid")),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": drop})
    expect(row(page, 1).locator(".syllable").first).to_have_text(re.compile("[A-Za-z]"))
    syllables = [syllable for line in lines(page) for syllable in line]
    assert all(syllable["text"] for syllable in syllables)
    assert [n["pitch"] for s in syllables for n in s["notes"]] == [n.pitch for n in tune.notes]

    first, text = lines(page), stored(page)["text"]
    button(page, "Rework line 1").click()
    page.locator(".use").first.click()
    assert changed(first, lines(page)) == [1] and stored(page)["text"] != text
    button(page, "In use").click()
    assert (lines(page), stored(page)["text"]) == (first, text)


def test_a_line_is_revised_by_choice_and_by_hand_and_all_of_it_undone(page):
    compose(page)
    first = lines(page)
    button(page, "Rework line 3").click()
    button(page, "Play alternative B").click()
    expect(page.locator(".alternatives li").nth(1).locator(".syllable.now")).to_be_visible()
    page.locator(".use").nth(1).click()
    second = lines(page)
    assert changed(first, second) == [3, 5]

    page.evaluate("scrollTo(0, 0)")
    box = row(page, 1).locator(".note").nth(1).bounding_box()
    page.mouse.click(box["x"] - 3, box["y"] + box["height"] / 2)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(row(page, 1).locator(".note.pinned").first).to_be_visible()
    third = lines(page)
    assert changed(second, third) == [1]
    rises = [
        b["notes"][0]["pitch"] - a["notes"][0]["pitch"]
        for a, b in zip(second[0], third[0], strict=True)
    ]
    assert sum(rises) in (2, 3, 4) and rises.count(0) == len(rises) - 1

    page.locator("[data-key=chord-0]").click()
    page.get_by_label("Or type any chord").fill("Ebdim7")
    page.keyboard.press("Enter")
    expect(row(page, 1).locator(".staff").first).to_contain_text("dim7")

    for _ in range(3):
        button(page, "Undo").click()
    assert lines(page) == second
    page.keyboard.press("Control+z")
    assert lines(page) == first
    button(page, "Redo").click()
    assert lines(page) == second


def test_a_new_take_keeps_locked_lines_and_edited_words_keep_the_rest(page):
    compose(page)
    first = lines(page)
    button(page, "Lock line 3").click()
    page.locator("#write").click()
    expect(button(page, "Take 2")).to_have_attribute("aria-pressed", "true")
    second = lines(page)
    assert changed(first, second) == [1, 2, 4, 6]
    button(page, "Compare").click()
    expect(page.locator(".contour.same")).to_have_text(["Carry me over the water"])
    page.keyboard.press("Escape")

    page.locator("#text").fill(LYRIC.replace("an empty street", "a long and empty street"))
    button(page, "Fit to my edits").click()
    expect(row(page, 2).locator(".staff")).to_contain_text("long")
    assert [[s["text"] for s in line] for line in lines(page)[2:]] == [
        [s["text"] for s in line] for line in second[2:]
    ]
    button(page, "Take 1").click()
    expect(page.locator("#text")).to_have_value(LYRIC)


def test_playback_lights_each_syllable_seeks_and_loops(page):
    page.locator("[name=tempo]").fill("200")
    compose(page)
    page.evaluate(
        """() => {
            window.lit = [];
            new MutationObserver(() => {
                const text = document.querySelector(".syllable.now")?.textContent;
                if (text && text !== lit.at(-1)) lit.push(text);
            }).observe(document.body, { subtree: true, attributeFilter: ["class"] });
        }"""
    )
    button(page, "Play").click()
    page.wait_for_function("() => lit.includes('street')")
    lit, sung = (
        page.evaluate("lit"),
        iter(
            row(page, 1).locator(".syllable").all_text_contents()
            + row(page, 2).locator(".syllable").all_text_contents()
        ),
    )
    # A busy machine may skip a syllable, but never lights one out of order.
    first_pass = list(dict.fromkeys(lit[: lit.index("street") + 1]))
    assert len(first_pass) >= 4 and all(text in sung for text in first_pass)

    row(page, 4).locator(".syllable").filter(has_text="home").click()
    expect(row(page, 4).locator(".line")).to_have_class(re.compile("playing"))
    button(page, "Loop line 1").click()
    page.evaluate("lit.length = 0")
    page.wait_for_function("() => lit.filter(text => text === 'rain').length > 1")
    assert set(page.evaluate("lit")) <= set(row(page, 1).locator(".syllable").all_text_contents())
    page.keyboard.press("Space")
    expect(button(page, "Play")).to_be_visible()


def test_refusals_are_shown_and_users_text_stays_text(page):
    page.on("dialog", lambda dialog: pytest.fail("a script ran"))
    text = f"Sing {HOSTILE} to me\n</svg><b>all</b> night"
    compose(page, text)
    page.get_by_label("Title").fill(HOSTILE)
    upload(page, f"{HOSTILE}.mid", b"not MIDI")
    expect(page.get_by_role("alert")).to_contain_text(f"{HOSTILE}.mid: ")
    upload(page, "huge.mid", bytes(11 * 2**20))
    expect(page.get_by_role("alert")).to_contain_text("huge.mid is over the limit of 10 MB")
    expect(page.locator("#text")).to_have_value(text)
    assert stored(page)["text"] == text
    button(page, "Library").click()
    expect(page.locator(".library [aria-current] b")).to_have_text(HOSTILE)
    assert page.locator("img, #lines b").count() == 0


def test_two_tabs_never_overwrite_each_other(visit, page):
    page.locator("#text").fill("one line")
    stored(page)
    other = ready(visit(page.url, refusals=[409]))
    page.locator("#text").fill("the first tab")
    stored(page)
    other.locator("#text").fill("the second tab")
    expect(other.get_by_role("alert")).to_contain_text("changed in another tab")
    assert other.url != page.url
    assert (stored(page)["text"], stored(other)["text"]) == ("the first tab", "the second tab")


def test_what_is_typed_while_the_server_is_dead_is_saved_when_it_returns(visit, tmp_path):
    with served("studio", "--library", tmp_path) as (url, process):
        page = ready(visit(url, refusals=["ERR_"]))
        page.locator("#text").fill("before the kill")
        stored(page)
        process.kill()
    page.locator("#text").fill("after the kill")
    expect(page.locator("#saved")).to_have_text("Not saved yet")
    page.close()
    with served("studio", "--library", tmp_path, "--port", url.rpartition(":")[2]):
        expect(ready(visit(url)).locator("#text")).to_have_value("after the kill")


def test_in_chinese_on_a_phone_everything_fits_and_has_a_name(page):
    page.set_viewport_size({"width": 360, "height": 700})
    button(page, "中文").click()
    button(page, "试试示例").click()
    expect(page.locator("rt").first).to_have_text("mò")
    button(page, "谱曲").click()
    button(page, "修改第 1 句").click()
    expect(page.locator(".alternatives .score")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = ("button", "textbox", "combobox", "slider", "spinbutton", "checkbox", "link")
    names = [
        n["name"]["value"] for n in tree if not n["ignored"] and n["role"]["value"] in controls
    ]
    assert len(names) > 40 and all(names)
    keys = page.evaluate(
        """() => Promise.all(["en", "zh"].map(async (language) =>
            Object.keys((await import(`/page/strings/${language}.js`)).default)))"""
    )
    assert keys[0] == keys[1]


def test_the_api_is_documented_without_the_internet(visit, studio, client):
    page = visit(f"{studio}/docs")
    calls = sum(map(len, json.loads(client.get("/openapi.json").text)["paths"].values()))
    expect(page.locator("h3 code")).to_have_count(calls)
