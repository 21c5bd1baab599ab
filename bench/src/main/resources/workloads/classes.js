class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
}
class Body {
  #position = new Vector(0, 0);
  move(step) {
    this.#position = this.#position.plus(step);
  }
  get distance() {
    return Math.abs(this.#position.x) + Math.abs(this.#position.y);
  }
}
class Drifter extends Body {
  move(step) {
    super.move(step.plus(new Vector(1, 0)));
  }
}
function stepper(seed) {
  let state = seed;
  return () => {
    state = (state * 75 + 74) % 65537;
    return new Vector((state % 7) - 3, (state % 5) - 2);
  };
}
const bodies = Array.from({ length: 100 }, (_, i) => [
  i % 3 ? new Body() : new Drifter(),
  stepper(i),
]);
for (let turn = 0; turn < 400; turn++) {
  for (const [body, next] of bodies) body.move(next());
}
console.log(bodies.reduce((sum, [body]) => sum + body.distance, 0));
