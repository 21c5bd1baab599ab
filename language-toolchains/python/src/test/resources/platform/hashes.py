import hashlib
import hmac

for name in ("sha1", "sha256", "SHA512", "sha3_256", "sha512_224", "md5"):
    print(hashlib.pbkdf2_hmac(name, b"", b"salt", 3, 70).hex())
print(hashlib.scrypt(b"word", salt=b"salt", n=16, r=3, p=2, dklen=40).hex())
print(hmac.new(b"key", b"text", "sha512_256").hexdigest(), hashlib.new("SHA-256", b"a").hexdigest())
for n in (3, 2**20):
    try:
        hashlib.scrypt(b"", salt=b"", n=n, r=8, p=1)
    except ValueError:
        print("refused", n)
