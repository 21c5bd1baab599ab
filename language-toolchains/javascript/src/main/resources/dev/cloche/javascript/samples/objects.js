// Objects, classes, closures, generators, errors and promises.

class Account {
  static opened = 0;
  #entries = [];
  #balance = 0;
  constructor(owner, { limit = 100 } = {}) {
    this.owner = owner;
    this.limit = limit;
    Account.opened++;
  }
  add(amount) {
    if (this.#balance + amount < -this.limit) throw new RangeError(`${this.owner} is overdrawn`);
    this.#entries.push({ amount, at: this.#entries.length });
    this.#balance += amount;
    return this;
  }
  get balance() {
    return this.#balance;
  }
  set label(text) {
    this.name = text;
  }
  *[Symbol.iterator]() {
    yield* this.#entries;
  }
}

class Savings extends Account {
  add(amount) {
    return super.add(amount * 1.01);
  }
}

function Link(value, next) {
  this.value = value;
  this.next = next;
}

function counter(count) {
  return (step = 1) => {
    count += step;
    return count;
  };
}

const next = counter(0);
const byOwner = {};
let chain = null;
let refused = 0;
for (let i = 0; i < 1200; i++) {
  const owner = `user-${(i * 17) % 141}`;
  byOwner[owner] ??= i % 2 ? new Account(owner) : new Savings(owner, { limit: 50 });
  try {
    byOwner[owner].add(next() % 9 === 0 ? -i / 4 : i).label = owner;
  } catch (error) {
    if (error instanceof RangeError && typeof error.message === "string") refused++;
  } finally {
    chain = new Link({ ...byOwner[owner], turn: next.call(null, 2) }, chain);
  }
}
for (const owner in byOwner) {
  for (const { amount, ...rest } of byOwner[owner]) refused += amount > 0 && "at" in rest ? 0 : 1;
  if (byOwner[owner]?.balance < 2000) delete byOwner[owner];
}
for (let link = chain; link; link = link.next) Object.assign(link.value, { link });
const double = async (value) => (await Promise.resolve(value)) * 2;
const balances = await Promise.all(Object.values(byOwner).map(({ balance }) => double(balance)));
await new Promise((resolve) => setTimeout(resolve, 0));
console.log({ refused, opened: Account.opened }, balances.slice(0, 3), new Date(0).toISOString());
