const crypto = require("node:crypto");

for (const type of ["pkcs8", "pkcs1"]) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync("rsa", {
    modulusLength: 1024,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type, format: "pem", cipher: "aes-256-cbc", passphrase: "word" },
  });
  const sealed = crypto.privateEncrypt({ key: privateKey, passphrase: "word" }, Buffer.from("é"));
  console.log(privateKey.split("\n")[0], `${crypto.publicDecrypt(publicKey, sealed)}`);
  console.log(crypto.createPublicKey(publicKey).asymmetricKeyDetails);
}

const [first, second] = [crypto.getDiffieHellman("modp14"), crypto.getDiffieHellman("modp14")];
const keys = [first.generateKeys(), second.generateKeys()];
console.log(first.computeSecret(keys[1]).equals(new Uint8Array(second.computeSecret(keys[0]))));

const prime = crypto.generatePrimeSync(64, { bigint: true });
console.log(
  [prime, prime * prime, 2n, 561n, 1009n, 1009n * 1013n].map((n) => crypto.checkPrimeSync(n)),
);
