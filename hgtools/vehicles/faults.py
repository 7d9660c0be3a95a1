"""The ways in which a vehicle or a suit can break the rules, in the order in which they are reported."""

from hgtools.ledger.ledger import Fault


class VehicleFault(Fault):
    CHASSIS_TL = "chassis above the design's TL"
    CHASSIS_SIZE = "too few or too many Spaces for the chassis"
    WRONG_CHASSIS = "not for this chassis"
    COMPONENT_TL = "component above the design's TL"
    COMBINATION = "components don't combine"
    NEEDS = "component lacks what it needs"
    RUNNING_GEAR = "wrong number of wheels or legs"
    WORLD = "can't fly on this world"
    MODIFICATION = "modification past its limit"
    ARMOUR_LIMIT = "armour above its maximum"
    ALLOCATION = "armour allocation not allowed"
    MOUNT = "mount overfilled or not allowed"
    MOUNTS = "too many mounts"
    IMMOBILE = "no Speed or Range left"
    OVERFULL = "overfull"

    SHORT_HANDED = "too few crew", "warning"
    WEAK_TEAM = "too little STR to pull it", "warning"
    WEAK_WEARER = "too little STR for a weapon", "warning"
    SPEED_WASTED = "added speed is above the maximum", "warning"
