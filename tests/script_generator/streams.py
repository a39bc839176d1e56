"""Ways to read the input and to print, on input that may not be what they expect."""

from tests.script_generator.grammar import Grammar

_RULES = {
    "program": [
        """
        import sys
        from sys import stdin, stdout
        $$alias
        $wrapped
        """
    ],
    "alias": [
        *["", "", "input = sys.stdin.readline", "input = stdin.buffer.readline"],
        "input = lambda: sys.stdin.readline().«strip¦rstrip»(«¦'\\n'»)",
        "def input():\n    return stdin.readline()«¦[:-1]»",
        "read = sys.stdin.readline\ninput = read",
    ],
    "wrapped": [
        "$block\n$loop\n$block",
        "def main():\n    $block\n    $loop\nmain()\n$block",
        "def solve():\n    $block\nfor _ in range(3):\n    solve()",
    ],
    "loop": [
        "for _ in range(«3¦5¦int(input()) % 9»):\n    $block",
        "for _ in range(9):\n    try:\n        $block\n    $handler",
        "for line in «sys.stdin¦iter(stdin.readline, '')»:\n    print(line)\n    $step",
    ],
    "handler": [
        "except EOFError:\n    break",
        "except (ValueError, EOFError):\n    print('bad')",
        "except Exception as error:\n    print(«type(error)¦error»)",
    ],
    "block": ["$step", "$step\n$step"],
    "step": [
        "a = $integers\n$show",
        "a = $integers\n$show",
        "a = $text\n$show",
        "«a, b¦a, *b¦a, b, c» = map(int, $line.split())\n$show",
        "a = [$integers for _ in range(2)]\n$show",
        "a = «sum¦max¦sorted¦set¦tuple»(map(int, $line.split()))\n$show",
        "a = map(int, $line.split())\nprint(0)\nprint(next(a, None))",
    ],
    "line": [*["input()"] * 8, "input().«strip¦rstrip»()", "$$other_line"],
    "other_line": [
        *["input()", "sys.stdin.readline()", "sys.stdin.buffer.readline()"],
        *["stdin.read()", "input('?')", "next(sys.stdin)", "stdin.readline(2)"],
    ],
    "integers": ["list(map(int, $line.split()))", "[int(x) for x in $line.split()]"],
    "text": ["$line", "$line.split()", "list($line)", "«int¦float»($line)"],
    "show": [
        *["print(a)", "print(repr(a), $hostile)", "print(*[a, a], sep=«','¦''»)"],
        *["print(a, end=' ')", "print(a, flush=True)", "stdout.write(f'{a!r}é\\n')"],
        *["sys.stdout.write(«str(a)¦a»)", "print(a)\nif a == [1, 2]: sys.exit(3)"],
    ],
    "given": ["$row$row$row$row$row$row$row$row$row«$words¦$row»"],
    "row": ["$words«\n¦\n¦\n¦ \n¦\r\n»"],
    "words": [*["$word $word"] * 8, "$word", " $word\t$word  $word", "", "$long"],
    "long": ["12345678 -9 " * 20 + "$word", "$odd " + "7 " * 110 + "$word"],
    "word": [*["$small", "-$small", "1000000007"] * 8, "$odd"],
    "odd": [
        *["+3", "007", "-0", "1_0", "9" * 18, "9" * 19, "-" + "9" * 30, "-", "1-2"],
        *["--1", "2.5", "x", "é", "٣", "1\u00a02", "1\x1c2", "1\x0b2", "1\r2"],
    ],
}
script = Grammar(_RULES, deepest=12)
