//! Linux's system calls, which QEMU answers.

use core::arch::asm;

#[cfg(target_arch = "riscv32")]
const NUMBERS: [usize; 3] = [63, 64, 93];
#[cfg(any(target_arch = "powerpc64", target_arch = "arm"))]
const NUMBERS: [usize; 3] = [3, 4, 1];
const READ: usize = NUMBERS[0];
const WRITE: usize = NUMBERS[1];
const EXIT: usize = NUMBERS[2];

/// # Safety
///
/// The arguments must suit the call.
unsafe fn call(number: usize, mut first: usize, second: usize, third: usize) -> usize {
    // SAFETY: the caller's promise, and each processor's convention.
    unsafe {
        #[cfg(target_arch = "riscv32")]
        asm!("ecall", in("a7") number, inout("a0") first, in("a1") second, in("a2") third);
        // The number goes in r7, which Thumb code keeps for its frame.
        #[cfg(target_arch = "arm")]
        asm!("push {{r7}}", "movs r7, {}", "svc 0", "pop {{r7}}", in(reg) number, inout("r0") first, in("r1") second, in("r2") third);
        // A failure sets a flag and gives a positive number, which is negated to match RISC-V.
        #[cfg(target_arch = "powerpc64")]
        asm!("sc", "bns 2f", "neg 3, 3", "2:", in("r0") number, inout("r3") first, in("r4") second,
            in("r5") third, clobber_abi("C"));
    }
    first
}

pub(super) fn read(bytes: &mut [u8]) -> usize {
    // SAFETY: it writes within the slice.
    let count = unsafe { call(READ, 0, bytes.as_mut_ptr() as usize, bytes.len()) };
    assert!(count <= bytes.len(), "standard input cannot be read");
    count
}

pub(super) fn write(bytes: &[u8]) -> usize {
    // SAFETY: it reads within the slice.
    unsafe { call(WRITE, 1, bytes.as_ptr() as usize, bytes.len()) }
}

pub(super) fn exit(status: usize) -> ! {
    loop {
        // SAFETY: it takes no pointer.
        unsafe { call(EXIT, status, 0, 0) };
    }
}
