import pandas as pd

sales = pd.read_csv("sales-10mb.csv")
sales["total"] = sales["units"] * sales["price"]
print(sales.groupby("region")["total"].sum().round().to_dict())
