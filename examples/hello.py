# The last expression is the program's value. Try: ./cloche run examples/hello.py --input '"Ana"'
who = inputs or "world"
print("Running in a fresh sandbox.")
f"Hello, {who}!"
