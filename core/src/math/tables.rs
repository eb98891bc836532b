//! Functions on 0..=1 as interpolated tables, which the compiler works out from their series.

/// One in the tables' format, which has 15 fractional bits.
pub(crate) const UNIT: u32 = 1 << 15;

const STEPS: usize = 64;
const STEP_BITS: u32 = 9;

/// A function sampled at 65 even steps. The last sample is repeated so that 1 needs no special case.
pub(crate) struct Table([u16; STEPS + 2]);

/// sin(x · 90°)
pub(crate) static SINE: Table = Table::of(Function::Sine);
/// atan(x) in the bits of an `Angle`, times four.
pub(crate) static ARCTANGENT: Table = Table::of(Function::Arctangent);
/// √(1 + x²) − 1
pub(crate) static HYPOTENUSE: Table = Table::of(Function::Hypotenuse);
/// 1 / (1 + x)
pub(crate) static RECIPROCAL: Table = Table::of(Function::Reciprocal);
/// log₂(1 + x)
pub(crate) static LOGARITHM: Table = Table::of(Function::Logarithm);
/// 2⁻ˣ
pub(crate) static HALVING: Table = Table::of(Function::Halving);

#[derive(Clone, Copy)]
enum Function {
    Sine,
    Arctangent,
    Hypotenuse,
    Reciprocal,
    Logarithm,
    Halving,
}

impl Table {
    /// The value at `x`, which is at most [`UNIT`].
    #[inline]
    pub(crate) const fn at(&self, x: u32) -> u32 {
        let step = (x >> STEP_BITS) as usize;
        let (low, high) = (self.0[step] as i32, self.0[step + 1] as i32);
        let between = (x & ((1 << STEP_BITS) - 1)) as i32;
        (low + (((high - low) * between) >> STEP_BITS)) as u32
    }

    /// Its values at a number of 64ths from each end.
    #[inline]
    pub(crate) const fn mirrored(&self, steps: u8) -> (u32, u32) {
        let steps = steps as usize % STEPS;
        (self.0[steps] as u32, self.0[STEPS - steps] as u32)
    }

    const fn of(function: Function) -> Self {
        let mut samples = [0; STEPS + 2];
        let mut step = 0;
        while step <= STEPS {
            let x = ONE * step as i128 / STEPS as i128;
            let y = match function {
                Function::Sine => sine(times(x, 2 * arctangent(ONE))),
                Function::Arctangent => over(arctangent(x), arctangent(ONE)),
                Function::Hypotenuse => (ONE * ONE + x * x).isqrt() - ONE,
                Function::Reciprocal => over(ONE, ONE + x),
                Function::Logarithm => over(logarithm(x), logarithm(ONE)),
                Function::Halving => exponential(-times(x, logarithm(ONE))),
            };
            samples[step] = ((y * UNIT as i128 + ONE / 2) / ONE) as u16;
            step += 1;
        }
        samples[STEPS + 1] = samples[STEPS];
        Self(samples)
    }
}

/// How far left to shift a non-zero value to bring it into `UNIT..2 * UNIT`; negative means right.
/// A search by halves, because the chip has no instruction that counts leading zeros.
#[inline]
pub(crate) const fn normalising_shift(mut value: u32) -> i32 {
    let mut shift = -16;
    let mut step = 16;
    while step > 0 {
        if value >> (32 - step) == 0 {
            value <<= step;
            shift += step;
        }
        step /= 2;
    }
    shift
}

/// A non-zero value and a smaller one, both shifted so that the first is in `UNIT..2 * UNIT`.
#[inline]
pub(crate) const fn normalised(mut value: u32, mut other: u32) -> (u32, u32) {
    while value >= 2 * UNIT {
        value >>= 1;
        other >>= 1;
    }
    while value < UNIT >> 3 {
        value <<= 4;
        other <<= 4;
    }
    while value < UNIT {
        value <<= 1;
        other <<= 1;
    }
    (value, other)
}

/// Shifts left, or right for a negative count.
#[inline]
pub(crate) const fn shifted(value: u32, shift: i32) -> u32 {
    if shift >= 0 { value << shift } else { value >> -shift }
}

/// `value · fraction / UNIT`, rounded, for any `value` and a `fraction` of at most [`UNIT`].
#[inline]
pub(crate) const fn scale(value: u32, fraction: u32) -> u32 {
    if value < 2 * UNIT {
        return (value * fraction + UNIT / 2) >> 15;
    }
    (value >> 15) * fraction + (((value & (UNIT - 1)) * fraction + UNIT / 2) >> 15)
}

// The rest runs only in the compiler, with 48 fractional bits.
const ONE: i128 = 1 << 48;
const TERMS: i128 = 48;

const fn times(a: i128, b: i128) -> i128 {
    a * b / ONE
}

const fn over(a: i128, b: i128) -> i128 {
    a * ONE / b
}

const fn sine(x: i128) -> i128 {
    let (mut sum, mut term, mut n) = (0, x, 1);
    while n < TERMS {
        sum += term;
        term = -times(term, times(x, x)) / ((n + 1) * (n + 2));
        n += 2;
    }
    sum
}

const fn exponential(x: i128) -> i128 {
    let (mut sum, mut term, mut n) = (0, ONE, 1);
    while n < TERMS {
        sum += term;
        term = times(term, x) / n;
        n += 1;
    }
    sum
}

/// Euler's series, which converges quickly even at 1.
const fn arctangent(x: i128) -> i128 {
    let ratio = over(times(x, x), ONE + times(x, x));
    let (mut sum, mut term, mut n) = (0, over(x, ONE + times(x, x)), 1);
    while n < TERMS {
        sum += term;
        term = times(term, ratio) * (2 * n) / (2 * n + 1);
        n += 1;
    }
    sum
}

/// ln(1 + x), as twice the inverse hyperbolic tangent of x / (2 + x).
const fn logarithm(x: i128) -> i128 {
    let z = over(x, 2 * ONE + x);
    let (mut sum, mut power, mut n) = (0, z, 1);
    while n < TERMS {
        sum += power / n;
        power = times(power, times(z, z));
        n += 2;
    }
    2 * sum
}
