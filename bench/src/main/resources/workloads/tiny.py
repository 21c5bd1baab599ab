import json

print(json.dumps([x * 2 for x in [1, 2, 3]]))
