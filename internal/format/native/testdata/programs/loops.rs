#[derive(Clone, Copy, Debug)]
enum Op { Add, Sub, Mul, Rotate, Flip, Halve }

#[inline(never)]
fn run(ops: &[Op], data: &[u64]) -> u64 {
    let mut x = 1u64;
    for (i, op) in ops.iter().enumerate() { // loop
        match op {
            Op::Add => x = x.wrapping_add(data[i]),
            Op::Sub => x = x.wrapping_sub(std::hint::black_box(3)),
            Op::Mul => x = x.wrapping_mul(data[i / 2]),
            Op::Rotate => x = x.rotate_left(7),
            Op::Flip => println!("{op:?} {x}"),
            Op::Halve => {
                while x > 1000 { // loop
                    x = std::hint::black_box(x / 2);
                }
            }
        }
    }
    x
}

fn main() {
    let ops = std::hint::black_box(vec![Op::Add, Op::Sub, Op::Mul, Op::Rotate, Op::Flip, Op::Rotate, Op::Halve]);
    let data: Vec<u64> = (5..20).collect();
    println!("{:e}", run(&ops, &data) as f64);
    let _ = std::panic::catch_unwind(|| run(&ops, &data[..1]));
}
