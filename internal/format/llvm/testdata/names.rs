// Symbols whose demangled names hold quotes, brackets and closures.
use std::fmt;

pub struct Three<T>(pub [T; 3]);

impl<T: fmt::Debug> fmt::Display for Three<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for x in &self.0 {
            write!(f, "{x:?}")?
        }
        Ok(())
    }
}

fn count<const C: char>(s: &str) -> usize {
    s.chars().filter(|c| *c == C).count()
}

pub fn show(three: Three<(u8, &str)>, list: Vec<extern "C" fn(u8) -> u8>, boxed: Box<dyn Fn(u8) -> u8>) -> String {
    let _ = (list.clone(), boxed, count::<'"'>("a"), count::<'('>("b"));
    three.to_string()
}
