"""Uploads a file and gets a chart of it, as a first program for E2B does."""

import base64

from e2b_code_interpreter import Sandbox

with Sandbox.create() as sandbox:
    sales = sandbox.files.write("/home/user/sales.csv", "month,amount\n1,3\n2,5\n")
    execution = sandbox.run_code(
        "import pandas as pd, matplotlib.pyplot as plt\n"
        f"pd.read_csv({sales.path!r}).plot(x='month')\n"
        "plt.show()"
    )
    assert base64.b64decode(execution.results[0].png).startswith(b"\x89PNG"), execution
    table = sandbox.run_code("plt.plot([1]); pd.read_csv('sales.csv')").results
    assert [(bool(one.html), one.is_main_result) for one in table] == [(True, True), (False, False)]
