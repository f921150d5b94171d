"""A label of one's own, from its form to the sidebar."""


def test_a_label_is_defined_judged_by_key_and_used_as_a_filter(visitor, wireatlas, tmp_path):
    for day in range(1, 7):
        text = "Les mineurs sont en grève." if day < 4 else "Le roi est arrivé."
        (tmp_path / f"Le Temps 1930-05-0{day}.txt").write_text(f"Paris, {day} mai. (Havas.) {text}", "utf-8")
    wireatlas("detect", tmp_path, "--name", "labelled", "--replace")
    page = visitor.open("review?corpus=labelled&of=labels").page
    page.get_by_role("textbox", name="Name").fill("Grèves <b>")
    page.get_by_role("textbox", name="Search words").fill("grève*")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("“Grèves <b>” holds 3 dispatches").wait_for()
    visitor.settle().page.keyboard.press("a")
    page.get_by_text("You have confirmed 1 and rejected 0").wait_for()

    visitor.open("articles?corpus=labelled").choose("Topic", "Grèves <b>")
    assert "3 articles" in visitor.text() and "“Grèves <b>” (own label)" in visitor.text()
