from gdclips.inputs.text import shortened
from gdclips.stage import (
    BODY,
    CALM,
    HEADING,
    LARGE,
    QUICK,
    STEADY,
    Figure,
    Lecture,
    Pen,
    Style,
    in_turn,
    size_to_fit,
    together,
    width_of,
)

from .pictures import Card, screen_in, wall

_LONGEST_SENTENCE = 200
_DIMMED = 0.2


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
        places = wall(self.layout.plot, len(self.params.posters))
        cards = [Card(path, place) for (path, _), place in zip(self.params.posters, places, strict=True)]
        self.open_with(self.line(self.params.heading, 0.35, HEADING))
        with self.beat("title", heading=self.params.heading) as beat:
            beat.then(*(card.appear().after(2 * index / len(cards)) for index, card in enumerate(cards)))
        with self.beat("question", poster=True, sentence=self.params.sentence) as beat:
            beat.then(self.line(self.params.sentence, 1.05, BODY).appear())
            beat.pause(0.6)
        self.enter(Card.of_video(self.params.after, places[0]))

    def bridge(self) -> None:
        left, right = map(screen_in, self.layout.plot.columns(1, 1, gap=0.3))
        last = Card.of_video(self.params.before, self.layout.whole, at_its_end=True)
        following = Card.of_video(self.params.after, right)
        self.open_with(last)
        with self.beat("bridge", sentence=self.params.sentence) as beat:
            arrivals = together(following.appear(), self.sentence(self.params.sentence).appear())
            beat.then(last.move(left), arrivals.after(0.75 * STEADY))
        self.enter(following)

    def enter(self, card: Card) -> None:
        with self.beat("enter") as beat:
            beat.then(self.only(card), card.move(self.layout.whole))

    def recap(self) -> None:
        places = wall(self.layout.plot, len(self.params.posters))
        cards = [Card(path, place) for (path, _), place in zip(self.params.posters, places, strict=True)]
        last = Card.of_video(self.params.before, self.layout.whole, at_its_end=True)
        self.open_with(last)
        with self.beat("recap", sentence=self.params.sentence) as beat:
            beat.then(in_turn(last.move(places[-1]), self.only(*cards)))
        putting_back = together(*(card.appear(to=_DIMMED) for card in cards))
        for number, (place, (path, sentence)) in enumerate(zip(places, self.params.posters, strict=True), 1):
            # A card of its own, so that it is in front of the wall.
            recalled, words = Card(path, place), self.sentence(sentence)
            with self.beat(f"recall-{number}", sentence=sentence) as beat:
                coming = together(recalled.appear(QUICK / 2), recalled.move(screen_in(self.layout.plot)))
                beat.then(putting_back, coming, words.appear().after(QUICK))
            putting_back = together(in_turn(recalled.move(place, QUICK), recalled.leave()), words.leave())
        with self.beat("closing") as beat:
            beat.then(putting_back)
            beat.then(self.only(*cards, self.line(self.params.heading, 0.7, HEADING), seconds=CALM))

    def line(self, text: str, below_the_top: float, size: int, style: Style = "plain") -> Figure:
        return Figure(lambda pen: pen.text(text, (0, self.layout.safe.top - below_the_top), size=size, style=style))

    def sentence(self, text: str) -> Figure:
        """Above the pictures, on one line or on two of about the same length."""
        text, safe = shortened(text, _LONGEST_SENTENCE), self.layout.safe
        size = size_to_fit([text], LARGE, 1.7 * safe.width, "spoken")
        width = width_of(text, size, "spoken")
        if width < safe.width - 0.2:
            return self.line(text, 0.7, size, "spoken")

        def paint(pen: Pen) -> None:
            pen.paragraph(text, (0, safe.top - 0.4), size=size, style="spoken", room=0.58 * width)

        return Figure(paint)
