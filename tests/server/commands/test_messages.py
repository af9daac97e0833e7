from wildrock.protocol import packets as p


def test_a_whisper_reaches_only_its_target(sim):
    alex, sam, kai = sim.join("Alex"), sim.join("Sam"), sim.join("Kai")

    alex.command("/w Sam the key is under the mat")
    sim.run()

    assert sam.messages[-1].endswith("Alex whispers to you: the key is under the mat")
    assert not any("mat" in message for message in kai.messages)


def test_titles_are_shown_timed_and_cleared(sim):
    alex = sim.join("Alex")

    for rest in ("times 5 40 10", "title Night falls", "subtitle Run", "actionbar 3", "clear"):
        sim.command(f"title Alex {rest}")
    sim.run()

    assert alex.received(p.SetTitle) == [
        p.SetTitle(p.TitleAction.TIMES, "", 5, 40, 10),
        p.SetTitle(p.TitleAction.TITLE, "Night falls"),
        p.SetTitle(p.TitleAction.SUBTITLE, "Run"),
        p.SetTitle(p.TitleAction.ACTION_BAR, "3"),
        p.SetTitle(p.TitleAction.CLEAR),
    ]
