"""Steps of a lock that between them show every sentence, in the symbols of any kind of code."""

from bot.core.codes.digits import DIGITS
from bot.solver.locks.steps import BLANK, LockStep, Why


def steps(symbols: str = DIGITS) -> list[LockStep]:
    a, b, c, d = code = symbols[:4]
    pattern = a + BLANK + c + BLANK
    return [
        LockStep(Why.RIGHT_KNOWN, (0,), absent=code),
        LockStep(Why.RIGHT_KNOWN, (0,), a, absent=b),
        LockStep(Why.RIGHT_KNOWN, (0,), a + b, capped=a),
        LockStep(Why.RIGHT_KNOWN, (0,), a, absent=b + c, capped=a),
        LockStep(Why.RIGHT_NEEDED, (1,), a + b + c, present=b + c),
        LockStep(Why.REST_TOO_FEW, (1,), a + a, 3, present=a + a),
        LockStep(Why.ONE_IN_DOUBT, (1,), a, 1, present=a, capped=a),
        LockStep(Why.ONE_IN_DOUBT, (1,), a, 3, present=a + a, capped=a),
        LockStep(Why.IN_PLACE_KNOWN, (2,), barred=code),
        LockStep(Why.IN_PLACE_KNOWN, (2,), b, barred=pattern),
        LockStep(Why.IN_PLACE_NEEDED, (2,), a + c, pattern=pattern),
        LockStep(Why.NONE_MISPLACED, (2,), a + c, pattern=pattern),
        LockStep(Why.CLASH, (0, 1), a, absent=a),
        LockStep(Why.MORE_RIGHT, (0, 1), a + b, present=a + b, absent=c + d),
        LockStep(Why.WHOLE_CODE, (0, 1), count=4, absent=c + d),
        LockStep(Why.MORE_IN_PLACE, (0, 1), a, pattern=pattern),
        LockStep(Why.ONLY_SLOT, (), d, pattern=code, answer=code),
        LockStep(Why.ONLY_SLOT, (3,), a, pattern=pattern),
        LockStep(Why.ONLY_SLOT, (1, 2, 3), a, pattern=pattern),
        LockStep(Why.NO_SLOT, (3,), a, absent=a),
        LockStep(Why.NO_SLOT, (2, 3), a, absent=a),
        LockStep(Why.ONLY_SYMBOL, (), c, 2, pattern=pattern),
        LockStep(Why.ONLY_SYMBOL, (3,), c, 2, pattern=pattern),
        LockStep(Why.ONLY_SYMBOL, (2, 3), c, 2, pattern=pattern),
        LockStep(Why.ONLY_WORD, pattern=pattern, answer=code),
        LockStep(Why.ONLY_FIT, answer=code),
        LockStep(Why.SEVERAL_FIT, answer=code),
    ]
