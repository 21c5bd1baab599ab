# Tasks of three kinds pass messages, and the most urgent task with mail runs next.
class Message:
    def __init__(self, sender, amount):
        self.sender = sender
        self.amount = amount
        self.next = None


class Task:
    def __init__(self, scheduler, priority):
        self.priority = priority
        self.first = None
        self.last = None
        self.handled = 0
        scheduler.tasks.append(self)

    def is_ready(self):
        return self.first is not None

    def send(self, receiver, amount):
        message = Message(self, amount)
        if receiver.is_ready():
            receiver.last.next = message
        else:
            receiver.first = message
        receiver.last = message

    def step(self):
        message = self.first
        self.first = message.next
        self.handled += 1
        self.handle(message)


class Store(Task):
    total = 0

    def handle(self, message):
        self.total = (self.total + message.amount) % 100003
        self.send(message.sender, self.total & 255)


class Relay(Task):
    def __init__(self, scheduler, priority, store):
        super().__init__(scheduler, priority)
        self.store = store
        self.client = None

    def handle(self, message):
        if message.sender is self.store:
            self.send(self.client, message.amount)
        else:
            self.client = message.sender
            self.send(self.store, message.amount * 3 + 1)


class Client(Task):
    def __init__(self, scheduler, priority, relay, requests):
        super().__init__(scheduler, priority)
        self.relay = relay
        self.requests = requests
        self.send(self, priority)

    def handle(self, message):
        self.requests -= 1
        if self.requests >= 0:
            self.send(self.relay, message.amount + self.requests)


class Scheduler:
    def __init__(self):
        self.tasks = []

    def pick(self):
        best = None
        for task in self.tasks:
            if task.is_ready() and (best is None or task.priority > best.priority):
                best = task
        return best

    def run(self):
        while (task := self.pick()) is not None:
            task.step()


scheduler = Scheduler()
store = Store(scheduler, 4)
for i in range(3):
    Client(scheduler, i, Relay(scheduler, 5 - i, store), 2500)
scheduler.run()
print(store.total, store.handled)
