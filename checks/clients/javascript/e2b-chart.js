// Uploads a file and gets a chart of it, as a first program for E2B does.

import assert from "node:assert/strict";
import { Sandbox } from "@e2b/code-interpreter";

const sandbox = await Sandbox.create();
const { path } = await sandbox.files.write("/home/user/sales.csv", "month,amount\n1,3\n2,5\n");
const execution = await sandbox.runCode(`
import pandas as pd, matplotlib.pyplot as plt
pd.read_csv("${path}").plot(x="month")
plt.show()`);
assert.equal(Buffer.from(execution.results[0].png, "base64").toString("latin1", 1, 4), "PNG");
await sandbox.kill();
