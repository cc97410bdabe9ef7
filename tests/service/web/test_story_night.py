"""Four players on phones tell and fight a scene, and one of them keeps its report."""

from playwright.sync_api import expect

from tests.service.web.seats import agree, press
from tests.support.browser import assert_accessible, photograph
from tests.support.playing import button, caught_up, offers, one_entry, seq, take, tap

HEROES = {"Ann": "Ysolde", "Al": "Pip", "Bo": "Garrow", "Bea": "Sedge"}
STORY = SCENE, ANSWER, FALL, EPILOGUE = (
    "Rain on Harrow Bridge.",
    "Garrow <b>staggers</b>.",
    "The span gives way.",
    "They took the boat.",
)


def sit_down(visitors, server):
    ann = visitors.phone(server.url)
    tap(ann.locator("#preset-story").get_by_role("button", name="Invite a friend"))
    form = ann.locator("#starting")
    labels = ("Your name", "Your allies", "Their name", "Their allies")
    for label, name in zip(labels, HEROES, strict=True):
        form.get_by_label(label).fill(name)
    press(ann, "Start")
    phones = [ann]
    for name in list(HEROES)[1:]:
        link = ann.get_by_label(f"Link for {name}", exact=True).input_value()
        phones.append(visitors.phone(link))
        press(phones[-1], "Take this seat")
        expect(phones[-1].locator("#status")).to_be_visible()
    tap(ann.get_by_role("link", name="Go to the game"))
    for phone in phones:
        caught_up(phone, seq(phones[-1]))
    return phones


def test_four_phones_tell_a_scene_with_a_consequence_and_save_its_report(
    visitors, server, tmp_path
):
    phones = ann, al, bo, bea = sit_down(visitors, server)

    def tell(phone, words, in_answer=False):
        press(phone, "Tell")
        phone.get_by_label("Your words").fill(words)
        if in_answer:
            tap(phone.locator("#answering"))
        with one_entry(*phones):
            press(phone, "Tell it")

    def choose(phone, **wanted):
        offered = offers(phone)
        [offer, *_] = (each for each in offered if wanted.items() <= each["action"].items())
        with one_entry(*phones):
            take(phone, offer, offered)

    tell(bea, SCENE)
    for phone, hero in zip(phones, HEROES.values(), strict=True):
        phone.get_by_label("Name your hero").fill(hero)
        with one_entry(*phones):
            tap(button(phone, "Muster Reaver"))
    for _ in phones:
        due = next(phone for phone in phones if phone.locator(".turn.mine").count())
        choose(due, zone="close", lane="fast")
    choose(ann, card="hatchet", target="b1-1", aim="power")
    tell(bo, ANSWER, in_answer=True)

    tap(bea.locator(".offer-group summary"))
    tap(button(bea, "Units lose POWER"))
    for _ in range(2):
        tap(bea.get_by_role("button", name="More: ").filter(visible=True).first)
    bea.locator(".words :required").fill(FALL)
    with one_entry(*phones):
        tap(button(bea, "Confirm"))
    with one_entry(*phones):
        tap(al.locator(".proposal").get_by_role("button", name="Agree"))
    choose(al, card="hatchet", target="b1-1", aim="power")
    with one_entry(*phones):
        press(bea, "Concede")
        agree(bea)
    tell(ann, EPILOGUE)

    with al.expect_download() as saving:
        tap(al.get_by_role("link", name="Save the battle report"))
    file = tmp_path / saving.value.suggested_filename
    assert ("Ann" in file.stem, file.suffix) == (True, ".html")
    saving.value.save_as(file)
    report = visitors.phone(file.as_uri(), offline=True, java_script_enabled=False)
    expect(report.locator(".hero b")).to_have_text(list(HEROES.values()))
    expect(report.locator("blockquote")).to_have_text(list(STORY))
    expect(report.locator("figcaption")).to_have_text(["Bea", "Bo", "Bea", "Ann"])
    expect(report.locator("#move-9")).to_contain_text(ANSWER)
    expect(report.locator("#move-11 .gain.loss").first).to_be_visible()
    expect(report.locator("#result")).to_contain_class("side-a")
    receipt = al.locator("main").get_attribute("data-receipt")
    assert report.locator("#receipt").text_content() == receipt
    report.get_by_label("Show the board").uncheck()
    expect(report.locator(".still:visible")).to_have_count(0)

    tap(bo.get_by_role("link", name="Read the battle report"))
    expect(bo.locator("#cast")).to_be_visible()
    assert_accessible(bo)
    photograph(bo, "report")
