"""What a ship has for sale: berths of each class, and its hold (p. 99)."""

from dataclasses import dataclass

from hgtools.ledger.arrays import Value, anywhere, at_least, at_most, plus, product, round_down, round_up, tidy, total
from hgtools.ledger.working import label, quote
from hgtools.ships import quarters
from hgtools.ships.worksheet import TONS, Worksheet


@dataclass(frozen=True, slots=True)
class Berths:
    high: Value
    middle: Value
    basic: Value
    low: Value

    @property
    def awake(self) -> Value:
        return plus(self.high, self.middle, self.basic)


def berths_for_sale(ship: Worksheet) -> Berths:
    """Return the stated passengers who have a berth of their class. Where none are stated, spare berths are sold."""
    stated, beds = ship.spec.crew.passengers, ship.figures.beds_per_stateroom
    rooms = quote(plus(ship.staterooms, ship.provided("staterooms")), "{} staterooms")
    in_barracks = quarters.marines_in_barracks(ship)
    crew_in_rooms = quote(plus(ship.crew, product(-1, in_barracks)), "{} crew")
    cold = at_least(round_down(ship.provided("low berths")) - ship.spec.crew.frozen_watch, 0)
    low = label(at_most(stated.low, cold) if "low" in stated.model_fields_set else cold, "{} low")
    if not stated.model_fields_set - {"low"}:
        spare = at_least(rooms - round_up(crew_in_rooms / quarters.crew_to_a_room(ship)), 0)
        return Berths(0, label(spare, "{} middle"), 0, low)

    # The crew share rooms if they must. High and middle passengers don't, and each high one leases a ton of the hold.
    spare = at_least(rooms - round_up(crew_in_rooms / beds), 0)
    baggage_places = round_down(at_least(ship.cargo_tons, 0) / ship.figures.high_passenger_baggage_tons)
    high = label(at_most(at_most(stated.high, spare), baggage_places), "{} high") if _any(stated.high) else 0
    middle = label(at_most(stated.middle, spare - high), "{} middle")
    bunks = plus((spare - high - middle) * beds, round_down(ship.provided("barracks places")) - in_barracks)
    return Berths(high, middle, label(at_most(stated.basic, bunks), "{} basic") if _any(stated.basic) else 0, low)


def _any(number: Value) -> bool:
    return anywhere(number > 0)


def hold_tons(ship: Worksheet, berths: Berths) -> Value:
    """Return the cargo space left after the passengers' baggage."""
    figures = ship.figures
    baggage = total(
        [
            product(berths.high, figures.high_passenger_baggage_tons),
            product(berths.middle, figures.middle_passenger_baggage_tons),
            product(plus(berths.basic, berths.low), figures.other_passenger_baggage_tons),
        ]
    )
    return label(at_least(tidy(quote(ship.cargo_tons, "{} t of cargo") - baggage), 0), TONS)
