package trips

// How the solver works, and why its answers are right.
//
// It reasons about unbounded integers, and writes every wrap-around that it
// cannot rule out into its formulas. Each value that an exit tests is first
// taken to move along a line, base + step*k in iteration k. That gives the
// iteration in which the exit is taken, and it is then proved that no value
// wraps around before it. The loop's count is the least over its exit tests.
//
// The work is done in questions, such as "when does this test fire, if its
// operands are read as signed?". Soundness rests on these invariants.
//
// 1. Lines. If eval(v, as) gives l, then in iteration k the value v, read as
// signed or unsigned, is l.base + l.step*k, provided that v is not poison and
// that the question's claims hold up to k. In the modular view only the low
// bits agree, and v needs no claim of its own. The i8 counter 250, 251, ... is
// -6 + k in the modular view for ever, but 250 + k as unsigned only up to k = 5.
//
// 2. Claims. Where eval takes a moving value not to wrap around, and no flag
// says so, it records a claim. No answer is exact until every claim is proved
// for the iteration in which the exit is taken. A line is monotonic and starts
// in range, so that covers the iterations before. For "i <= n" in 8 bits, with i
// from 0, the claim is n + 1 <= 255, which fails: the loop may be endless.
//
// 3. Poison. A flag such as nuw does not say that there is no overflow, only
// that the result of one is poison, which is harmless until the program
// branches on it. So a question may learn a fact from a flag only if the value
// flows into the test in the first iteration: from "i <= sub nuw k, 1" it
// learns k >= 1. A counter's step does not, as the first iteration may be the
// last; while a step is read, mayBePoison is set and no flag gives a fact. The
// flags may still shape the line, as a poisoned step is undefined behaviour as
// soon as it has an effect on the test.
//
// 4. Facts. The first s.given facts come from branches that lead to the loop,
// and hold whenever it is entered. Later ones belong to one question, and begin
// drops them. What one exit test has taught, k >= 1 above, never serves another.
//
// 5. Tests that are not reached. If a loop has several tests, one may end it
// before another is ever branched on: in "select a, b, false" that holds for b.
// The operands of b may then be poison, and its formula anything. That can
// happen only if the loop ends in its first iteration, so the formula is raised
// to at least 1, by the given facts alone, and the minimum is still right. So
// is a divisor, so that the formula has a value at all: with a step of k, the
// test above gives a quotient by max(1, k), for k may be 0 if it is not reached.
//
// 6. Aliases. A formula may name a value in place of its expansion only if the
// two are equal in every run. "m = add nsw n, 1" equals n + 1 unless it is
// poison, so it is an alias only where the program is sure to branch on it.
//
// 7. Tests that have not fired. On a back edge no exit test has its outcome, so
// in Rust's "i += (i < n) as u64; if !(i < n) break" the step is 1. While one test
// is solved, those that its operands depend on may be taken not to fire in the
// same iteration either: if one does, the loop ends there anyway, and the minimum
// is right. No two tests can depend on each other. A test before the body does
// not assume this, as it would matter which of the two comes first.
//
// 8. Limits. Running out of depth, work, atoms, facts or proof steps loses a
// fact, or leaves a value unexpanded, or gives up. It never adds a fact, so
// n + 1 may come out as max(1, n + 1) or as unknown, but not as anything else.
// The work for one loop is thus bounded, and a function takes linear time.
