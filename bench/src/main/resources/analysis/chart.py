import io

import matplotlib.pyplot as plt

plt.plot(range(50), [n * n for n in range(50)], label="squares")
plt.title("Growth")
plt.legend()
picture = io.BytesIO()
plt.savefig(picture, format="png")
plt.close()
print(picture.getvalue()[12:24].hex())
