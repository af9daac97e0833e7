"""The game's vocabulary for how an entity is drawn. The numbers are the game's own."""

from enum import Enum, IntEnum


class Flag(IntEnum):
    """A state that the game's models and animations react to."""

    SNEAKING = 1
    RIDING = 2
    SPRINTING = 3
    USING_ITEM = 4
    INVISIBLE = 5
    TEMPTED = 6
    IN_LOVE = 7
    SADDLED = 8
    POWERED = 9
    IGNITED = 10
    BABY = 11
    CONVERTING = 12
    CRITICAL = 13
    ALWAYS_SHOW_NAME = 15
    IMMOBILE = 16
    SILENT = 17
    WALL_CLIMBING = 18
    CAN_CLIMB = 19
    CAN_SWIM = 20
    CAN_FLY = 21
    CAN_WALK = 22
    RESTING = 23
    SITTING = 24
    ANGRY = 25
    INTERESTED = 26
    CHARGED = 27
    TAMED = 28
    ORPHANED = 29
    LEASHED = 30
    SHEARED = 31
    GLIDING = 32
    ELDER = 33
    MOVING = 34
    CHESTED = 36
    STACKABLE = 37
    SHOW_BOTTOM = 38
    STANDING = 39
    SHAKING = 40
    IDLING = 41
    CASTING = 42
    CHARGING = 43
    KEYBOARD_CONTROLLED = 44
    CAN_POWER_JUMP = 45
    CAN_DASH = 46
    LINGERING = 47
    FIRE_IMMUNE = 50
    DANCING = 51
    ENCHANTED = 52
    TRANSFORMING = 55
    DAMAGE_NEARBY_MOBS = 56
    SWIMMING = 57
    BRIBED = 58
    PREGNANT = 59
    LAYING_EGG = 60
    TRANSITION_SITTING = 62
    EATING = 63
    LAYING_DOWN = 64
    SNEEZING = 65
    TRUSTING = 66
    ROLLING = 67
    SCARED = 68
    BLOCKING = 72
    SLEEPING = 76
    WANTS_TO_WAKE = 77
    TRADE_INTEREST = 78
    DOOR_BREAKER = 79
    BREAKING_OBSTRUCTION = 80
    DOOR_OPENER = 81
    CAPTAIN = 82
    STUNNED = 83
    ROARING = 84
    DELAYED_ATTACK = 85
    AVOIDING_MOBS = 86
    AVOIDING_BLOCK = 87
    FACING_TARGET_TO_RANGE_ATTACK = 88
    HIDDEN_WHEN_INVISIBLE = 89
    STALKING = 91
    CELEBRATING = 93
    ADMIRING = 94
    CELEBRATING_SPECIAL = 95
    OUT_OF_CONTROL = 96
    RAM_ATTACK = 97
    PLAYING_DEAD = 98
    CROAKING = 101
    DIGEST_MOB = 102
    JUMP_GOAL = 103
    EMERGING = 104
    SNIFFING = 105
    DIGGING = 106
    SONIC_BOOM = 107
    HAS_DASH_TIMEOUT = 108
    SCENTING = 110
    RISING = 111
    FEELING_HAPPY = 112
    SEARCHING = 113
    TIMER_FLAG_1 = 115
    TIMER_FLAG_2 = 116
    TIMER_FLAG_3 = 117


class Data(Enum):
    """A value that only some models read: its number, and what it holds."""

    EFFECT_COLOUR = (8, "int")
    HORSE_FLAGS = (16, "int")
    CHARGE_AMOUNT = (22, "byte")
    AUX_VALUE = (36, "short")
    """Which potion a thrown one is."""
    LEASH_HOLDER = (37, "actor")
    CONTAINER_TYPE = (44, "byte")
    CONTAINER_SIZE = (45, "int")
    INVULNERABLE_TICKS = (48, "int")
    TARGET_A = (49, "actor")
    TARGET_B = (50, "actor")
    TARGET_C = (51, "actor")
    AERIAL_ATTACK = (52, "short")
    SEAT_OFFSET = (56, "vector")
    SEAT_LOCKS_ROTATION = (57, "byte")
    SEAT_ROTATION_LIMIT = (58, "float")
    TRADE_TARGET = (68, "actor")
    CONTROLLING_SEAT = (74, "byte")
    STRENGTH = (75, "int")
    MAX_STRENGTH = (76, "int")
    SECOND_COLOUR = (82, "byte")
    SITTING_AMOUNT = (89, "float")
    LAYING_AMOUNT = (93, "float")
    TRADE_TIER = (101, "int")
    MAX_TRADE_TIER = (102, "int")
    TRADE_EXPERIENCE = (103, "int")

    def __init__(self, number: int, holds: str) -> None:
        self._number, self._holds = number, holds
