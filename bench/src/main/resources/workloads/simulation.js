// A sheet of masses and springs falls onto a floor.
class Mass {
  constructor(x, y) {
    this.x = x;
    this.y = y;
    this.vx = 0;
    this.vy = 0;
  }
  push(fx, fy) {
    this.vx += fx;
    this.vy += fy;
  }
  move(dt) {
    this.push(0, -9.8 * dt);
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    if (this.y < 0) {
      this.y = -this.y;
      this.vy *= -0.5;
    }
  }
}
class Spring {
  constructor(a, b) {
    this.a = a;
    this.b = b;
    this.rest = this.length();
  }
  length() {
    const dx = this.b.x - this.a.x;
    const dy = this.b.y - this.a.y;
    return Math.sqrt(dx * dx + dy * dy);
  }
  pull(dt) {
    const length = this.length();
    const force = (200 * dt * (length - this.rest)) / length;
    const fx = force * (this.b.x - this.a.x);
    const fy = force * (this.b.y - this.a.y);
    this.a.push(fx, fy);
    this.b.push(-fx, -fy);
  }
}
const side = 10;
const masses = [];
const springs = [];
for (let i = 0; i < side * side; i++) {
  masses.push(new Mass(i % side, 1 + Math.floor(i / side) + (i % side) / 8));
  if (i % side > 0) springs.push(new Spring(masses[i], masses[i - 1]));
  if (i >= side) springs.push(new Spring(masses[i], masses[i - side]));
}
for (let step = 0; step < 200; step++) {
  for (const spring of springs) spring.pull(0.005);
  for (const mass of masses) mass.move(0.005);
}
console.log(masses.reduce((sum, mass) => sum + mass.y, 0).toFixed(4));
