import re
import sys
from pathlib import Path

from conformance import node

standard = Path(sys.argv[1]).read_text().split("\n## ")[1]
listed = set(re.findall(r"^\| (\w+).* \| yes", standard, re.MULTILINE))
exceptions = node.exceptions()
cases = node.cases(lambda _, name: name not in exceptions)
tested = {each.op_type for case in cases for each in case.model.graph.node}
own_tests = {path.stem for path in Path(__file__).parent.parent.glob("*.mlir")}
tested |= {name for name in listed if name.lower() in own_tests}
for script in sys.argv[2:]:
    tested |= set(re.findall(r"= (\w+) ?[(<]", Path(script).read_text()))
assert "Conv" in listed
assert listed <= tested, f"no test for {sorted(listed - tested)}"
