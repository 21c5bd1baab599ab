import pandas as pd

print(pd.Series(range(1000)).sum())
