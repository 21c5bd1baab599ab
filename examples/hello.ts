enum Level {
  Low,
  High,
}

const greet = (level: Level): string => `Hello from ${Level[level]}!`;

greet(Level.High);
