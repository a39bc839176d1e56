"""The gamma and error functions, as stand-ins in plain Python.

PyPy computes them by these steps, and C's own functions give other last digits.
"""

# The Lanczos approximation with 13 terms, and `sin(pi * x)` with an exact reduction.
_GAMMA_START = """
def NAME(x):
    def lanczos(x):
        tops = (
            23531376880.41076, 42919803642.6491, 35711959237.35567, 17921034426.03721,
            6039542586.352028, 1439720407.3117216, 248874557.86205417,
            31426415.585400194, 2876370.6289353725, 186056.26539522348,
            8071.672002365816, 210.82427775157936, 2.5066282746310002,
        )
        bottoms = (
            0.0, 39916800.0, 120543840.0, 150917976.0, 105258076.0, 45995730.0,
            13339535.0, 2637558.0, 357423.0, 32670.0, 1925.0, 66.0, 1.0,
        )
        top = bottom = 0.0
        for i in range(13):
            if x < 5.0:
                top, bottom = top * x + tops[12 - i], bottom * x + bottoms[12 - i]
            else:
                top, bottom = top / x + tops[i], bottom / x + bottoms[i]
        return top / bottom
    def sine(x):
        y = x % 2.0
        n = int(2.0 * y) + (y % 0.5 >= 0.25)
        angle = math_.pi * (1.0 - y if n == 2 else y - n / 2)
        return math_.cos(angle) * (2 - n) if n % 2 else math_.sin(angle)
    def finite(result):
        if math_.isinf(result):
            raise OverflowError("math range error")
        return result
    x = math_.copysign(x, x)
    size, g = abs(x), 6.02468004077673
    if x <= 0.0 and x.is_integer():
        raise ValueError("math domain error")
"""
_LGAMMA = """
    if not math_.isfinite(x):
        return size
    if x == 1.0 or x == 2.0:
        return 0.0
    if size < 1e-20:
        return -math_.log(size)
    r = math_.log(lanczos(size)) - g + (size - 0.5) * (math_.log(size + g - 0.5) - 1.0)
    if x < 0.0:
        r = math_.log(math_.pi) - math_.log(abs(sine(size))) - math_.log(size) - r
    return finite(r)
"""
_GAMMA = """
    if x == -math_.inf:
        raise ValueError("math domain error")
    if not math_.isfinite(x):
        return x
    if x <= 22.0 and x.is_integer():
        return math_.prod(map(float, range(2, int(x))), start=1.0)
    if size < 1e-20:
        return finite(1.0 / x)
    if size > 200.0:
        return 0.0 / sine(size) if x < 0.0 else finite(math_.inf)
    y = size + (g - 0.5)
    lost = (y - size - (g - 0.5) if size > g - 0.5 else y - (g - 0.5) - size) * g / y
    first = math_.pow(y, size - 0.5 if size < 140.0 else size / 2.0 - 0.25)
    second = 1.0 if size < 140.0 else first
    if x < 0.0:
        r = -math_.pi / sine(size) / size * math_.exp(y) / lanczos(size)
        return finite((r - lost * r) / first / second)
    r = lanczos(size) / math_.exp(y)
    return finite((r + lost * r) * first * second)
"""
# A power series gives `erf` near 0, and a continued fraction gives `erfc` further out.
_ERF_START = """
def NAME(x):
    def series():
        total = 0.0
        for k in range(25, 0, -1):
            total = 2.0 + x * x * total / (k + 0.5)
        return total * x * math_.exp(-x * x) / 1.772453850905516
    def tail():
        if abs(x) >= 30.0:
            return 0.0
        a, step, p, last_p, q, last_q = 0.0, 0.5, 1.0, 0.0, 0.5 + x * x, 1.0
        for _ in range(50):
            a, step = a + step, step + 2.0
            p, last_p = (step + x * x) * p - a * last_p, p
            q, last_q = (step + x * x) * q - a * last_q, q
        return p / q * abs(x) * math_.exp(-x * x) / 1.772453850905516
    x = math_.copysign(x, x)
"""
_ERF = """
    return series() if abs(x) < 1.5 else math_.copysign(1.0 - tail(), x)
"""
_ERFC = """
    return 1.0 - series() if abs(x) < 1.5 else tail() if x > 0.0 else 2.0 - tail()
"""
SPECIAL_FUNCTIONS = {
    "math.lgamma": _GAMMA_START + _LGAMMA,
    "math.gamma": _GAMMA_START + _GAMMA,
    "math.erf": _ERF_START + _ERF,
    "math.erfc": _ERF_START + _ERFC,
}
