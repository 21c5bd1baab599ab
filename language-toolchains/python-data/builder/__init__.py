"""Builds NumPy, pandas, matplotlib and what they need, for Pyodide's ABI."""
