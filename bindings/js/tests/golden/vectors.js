// Arithmetic that rounds each step to 32 bits, as Rust's does.

const f32 = Math.fround;

export const vector = (x, y) => ({ x: f32(x), y: f32(y) });
export const center = (x, y) => vector(x + 0.5, y + 0.5);
export const plus = (a, b) => vector(a.x + b.x, a.y + b.y);
export const minus = (a, b) => vector(a.x - b.x, a.y - b.y);
export const times = (a, factor) => vector(a.x * factor, a.y * factor);
export const length = ({ x, y }) => f32(Math.sqrt(f32(f32(x * x) + f32(y * y))));

// In the order of Rust's `Direction::ALL`.
export const DIRECTIONS = [vector(0, -1), vector(1, 0), vector(0, 1), vector(-1, 0)];
