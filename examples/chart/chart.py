import pandas as pd

sales = pd.read_csv("sales.csv", parse_dates=["day"])
month = sales["day"].dt.to_period("M").rename("month")
totals = sales.pivot_table("amount", index=month, columns="region", aggfunc="sum")
totals.plot.bar(title="Sales by region", rot=0, figsize=(6, 3))
