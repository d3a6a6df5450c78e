"""Random sequence ops in nested branches and loops match ONNX Runtime. Takes a range of seeds."""

import random
import sys

from models import Model, floats


class Program:
    """Keeps each sequence from being empty, so that any position can be made valid by taking a remainder."""

    def __init__(self, seed: int) -> None:
        self.random, self.count = random.Random(seed), 0

    def name(self) -> str:
        self.count += 1
        return f"v{self.count}"

    def node(self, lines: list[str], expression: str) -> str:
        name = self.name()
        lines.append(f"{name} = {expression}")
        return name

    def position(self, lines: list[str], sequence: str, integers: list[str]) -> str:
        if self.random.random() < 0.5:
            return self.random.choice(["first", "last"])
        length = self.node(lines, f"SequenceLength({sequence})")
        position = self.node(lines, f"Mod({self.random.choice(integers)}, {length})")
        return self.random.choice([position, self.node(lines, f"Sub({position}, {length})")])

    def item(self, lines: list[str], sequences: list[str], integers: list[str]) -> str:
        sequence = self.random.choice(sequences)
        match self.random.randrange(4):
            case 0:
                return self.random.choice(["x", "row"])
            case 1:
                end = self.node(lines, f"Unsqueeze({self.random.choice(integers)}, zero)")
                return self.node(lines, f"Slice(x, zero, {end})")
            case _:
                found = self.node(
                    lines, f"SequenceAt({sequence}, {self.position(lines, sequence, integers)})"
                )
                return self.node(lines, f"Add({found}, row)")

    def change(self, lines: list[str], own: str, others: list[str], integers: list[str], depth: int) -> str:
        """Makes a new sequence of `own`."""
        choice = self.random.randrange(10 if depth else 6)
        if choice < 6:
            item = self.item(lines, [own, *others], integers)
            place = f", {self.position(lines, own, integers)}" if choice == 3 else ""
            longer = self.node(lines, f"SequenceInsert({own}, {item}{place})")
            if choice == 4:
                return self.node(lines, f"SequenceErase({longer}, {self.position(lines, longer, integers)})")
            return (
                self.node(lines, f"Identity({self.random.choice([longer, *others])})")
                if choice == 5
                else longer
            )
        if choice < 8:
            odd = self.node(lines, f"Mod({self.random.choice(integers)}, two)")
            condition = self.node(lines, f"Cast <to = 9> ({odd})")
            branches = []
            for branch in ["then_branch", "else_branch"]:
                body, result = self.block(own, others, integers, depth - 1)
                branches.append(f"{branch} = g () => (seq(float[]) {result}) {{ {body} }}")
            return self.node(lines, f"If({condition}) <{', '.join(branches)}>")
        step, on, given, goes_on = (self.name() for _ in range(4))
        body, result = self.block(given, others, [*integers, step, step], depth - 1)
        condition = self.random.choice([f"Identity({on})", f"Less({step}, j)"])
        return self.node(
            lines,
            f"""Loop({self.random.choice(integers)}, yes, {own}) <body = g (int64 {step}, bool {on},
            seq(float[]) {given})
                => (bool {goes_on}, seq(float[]) {result}) {{ {goes_on} = {condition} {body} }}>""",
        )

    def block(self, own: str, others: list[str], integers: list[str], depth: int) -> tuple[str, str]:
        lines: list[str] = []
        for _ in range(self.random.randrange(3)):
            own = self.change(lines, own, others, integers, depth)
        result = self.node(lines, f"Identity({own})")
        return "\n".join(lines), result

    def model(self) -> str:
        lines: list[str] = []
        starts = [
            "SequenceConstruct(row)",
            "SequenceConstruct(x, row)",
            "SplitToSequence(x)",
            "SplitToSequence(x, two)",
        ]
        sequence, other = (self.node(lines, self.random.choice(starts)) for _ in range(2))
        for _ in range(3):
            sequence = self.change(lines, sequence, [other], ["i", "j", "two"], 2)
        place = self.position(lines, sequence, ["i", "j"])
        body = "\n".join(lines)
        return f"""m (float[N,2] x, float[1,2] row, int64 i, int64 j) => (float all, int64 length, float one)
            <int64 first = {{0}}, int64 last = {{-1}}, int64 two = {{2}}, int64[1] zero = {{0}},
            bool yes = {{1}}> {{
            {body}
            all = ConcatFromSequence <axis = 0> ({sequence})
            length = SequenceLength({sequence})
            one = SequenceAt({sequence}, {place}) }}"""


for seed in range(int(sys.argv[1]), int(sys.argv[2])):
    print("seed", seed, flush=True)
    model = Model(Program(seed).model(), ["-O0"] if seed % 3 == 0 else [])
    for rows, i, j in [(1, 0, 0), (3, 1, 2), (5, 4, 3), (4, 21, 18)]:
        model.agrees(x=floats(rows, 2), row=floats(1, 2), i=i, j=j)
