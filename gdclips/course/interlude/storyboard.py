from gdclips.stage.layout import FRAME, SAFE
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, During, Fade, Motion, Vanish
from gdclips.stage.text import Label, width_of
from gdclips.stage.views.formulas.titles import in_two_lines
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, SECOND_ROW
from gdclips.stage.views.shots import HEADER, PICTURE, Shot

from .pictures import Card, screen_in, wall


class Interlude(Lecture):
    """It starts on the last frame before it, and ends on the first frame after it."""

    def construct(self) -> None:
        if self.params.before is None:
            self.open_the_lecture()
        elif self.params.after is None:
            self.recap()
        else:
            self.bridge()

    def open_the_lecture(self) -> None:
        places = wall(PICTURE, len(self.params.posters))
        cards = [Card(path, place) for (path, _), place in zip(self.params.posters, places, strict=True)]
        title = Label.within(FIRST_ROW, self.params.heading, 80, style="plain")
        self.open_on(Shot({}, (title,)))
        with self.beat("title", heading=self.params.heading):
            entrances = (
                During(n / (len(cards) + 2), (n + 3) / (len(cards) + 2), Appear(card)) for n, card in enumerate(cards)
            )
            self.play(*entrances, run_time=2.5)
        with self.beat("question", poster=True, sentence=self.params.sentence) as beat:
            self.play(Appear(Label.within(SECOND_ROW, self.params.sentence, 52, style="plain")))
            beat.pause(0.6)
        self.enter(Card.of_video(self.params.after, places[0]))

    def bridge(self) -> None:
        left, right = map(screen_in, PICTURE.columns(1, 1, gap=0.3))
        last = Card.of_video(self.params.before, FRAME, at_its_end=True)
        following = Card.of_video(self.params.after, right)
        self.open_on(Shot({}, (last,)))
        with self.beat("bridge", sentence=self.params.sentence):
            self.play(last.go(left), Appear(following, *lines_of(self.params.sentence), during=(0.75, 1), run_time=1.1))
        self.enter(following)

    def enter(self, card: Card) -> None:
        with self.beat("enter"):
            others = [each for each in self.mobjects if each is not card]
            self.play(
                Vanish(*others, during=(0, 0.5), run_time=1.1),
                Appear(card, during=(0, 0.2), run_time=1.1),
                card.go(FRAME),
            )

    def recap(self) -> None:
        last = Card.of_video(self.params.before, FRAME, at_its_end=True)
        places = wall(PICTURE, len(self.params.posters))
        cards = [Card(path, place) for (path, _), place in zip(self.params.posters, places, strict=True)]
        self.open_on(Shot({}, (last,)))
        with self.beat("recap", sentence=self.params.sentence):
            self.play(last.go(places[-1]))
            self.play(Appear(*cards), Vanish(last))
        putting_back: list[Motion] = []
        for number, (card, place, (_, sentence)) in enumerate(zip(cards, places, self.params.posters, strict=True), 1):
            words = lines_of(sentence)
            with self.beat(f"recall-{number}", sentence=sentence):
                self.bring_to_front(card)
                others = [each for each in cards if each is not card]
                self.play(
                    *putting_back,
                    Fade(*others, to=0.25),
                    Appear(card),
                    card.go(screen_in(PICTURE), 0.9),
                    Appear(*words, during=(0.5, 1), run_time=0.9),
                )
            putting_back = [card.go(place, 0.6), Vanish(*words)]
        with self.beat("closing"):
            self.play(*putting_back)
            self.play(Appear(*cards, Label.within(HEADER, self.params.heading, 80, style="plain")), run_time=1.5)


def lines_of(sentence: str) -> list[Label]:
    if width_of(sentence, 54, "spoken") < SAFE.width - 0.2:
        return [Label.within(HEADER, sentence, 54, style="spoken")]
    return [
        Label.within(row, line, 52, style="spoken")
        for row, line in zip((FIRST_ROW, SECOND_ROW), in_two_lines(sentence), strict=True)
    ]
