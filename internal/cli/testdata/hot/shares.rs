// Every marked loop does the same work in an iteration, so its share is known.
use std::hint::black_box;

fn mix(x: u64) -> u64 {
    (x ^ x >> 29).wrapping_mul(0x9e3779b97f4a7c15)
}

#[inline(always)]
fn inlined(mut x: u64, n: usize) -> u64 {
    for _ in 0..n { // self 30, total 30
        x = mix(x);
    }
    x
}

#[inline(never)]
fn callee(mut x: u64, mut n: usize) -> u64 {
    while n > 0 { // self 50, total 50
        x = mix(x);
        n -= 1;
    }
    x
}

fn main() {
    let unit = black_box(10_000);
    let mut x = black_box(1);
    for _ in 0..unit / 5 { // self 0, total 100
        x = inlined(x, unit);
        x = callee(x, 5 * unit);
        x = (0..2 * unit).fold(x, |x, _| mix(x)); // self 20, total 20
        x = inlined(x, 2 * unit);
    }
    black_box(x);
}
