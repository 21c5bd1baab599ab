// Tasks of three kinds pass messages, and the most urgent task with mail runs next.
class Message {
  constructor(sender, amount) {
    this.sender = sender;
    this.amount = amount;
    this.next = null;
  }
}
class Task {
  constructor(scheduler, priority) {
    this.scheduler = scheduler;
    this.priority = priority;
    this.first = null;
    this.last = null;
    this.handled = 0;
    scheduler.tasks.push(this);
  }
  isReady() {
    return this.first !== null;
  }
  send(receiver, amount) {
    const message = new Message(this, amount);
    if (receiver.isReady()) receiver.last.next = message;
    else receiver.first = message;
    receiver.last = message;
  }
  step() {
    const message = this.first;
    this.first = message.next;
    this.handled++;
    this.handle(message);
  }
}
class Store extends Task {
  total = 0;
  handle(message) {
    this.total = (this.total + message.amount) % 100003;
    this.send(message.sender, this.total & 255);
  }
}
class Relay extends Task {
  constructor(scheduler, priority, store) {
    super(scheduler, priority);
    this.store = store;
    this.client = null;
  }
  handle(message) {
    if (message.sender === this.store) {
      this.send(this.client, message.amount);
    } else {
      this.client = message.sender;
      this.send(this.store, message.amount * 3 + 1);
    }
  }
}
class Client extends Task {
  constructor(scheduler, priority, relay, requests) {
    super(scheduler, priority);
    this.relay = relay;
    this.requests = requests;
    this.send(this, priority);
  }
  handle(message) {
    if (this.requests-- > 0) this.send(this.relay, message.amount + this.requests);
  }
}
class Scheduler {
  tasks = [];
  pick() {
    let best = null;
    for (let i = 0; i < this.tasks.length; i++) {
      const task = this.tasks[i];
      if (task.isReady() && (best === null || task.priority > best.priority)) best = task;
    }
    return best;
  }
  run() {
    for (let task = this.pick(); task !== null; task = this.pick()) task.step();
  }
}
const scheduler = new Scheduler();
const store = new Store(scheduler, 4);
for (let i = 0; i < 3; i++) new Client(scheduler, i, new Relay(scheduler, 5 - i, store), 2500);
scheduler.run();
console.log(store.total, store.handled);
