//! A Windows program that compiles the HLSL on its standard input with FXC, and prints the compiler's messages.
//!
//! The input's first line is the profile and the entry point, as in `// ps_5_1 main`. The exit code is 0 on success and
//! 1 on a refusal. It is no module of xtask's, which builds it apart. It does without the standard library, because
//! linking that needs Microsoft's SDK.

#![no_std]
#![no_main]

use core::ptr::{null, null_mut};

const STANDARD_INPUT: i32 = -10;
const STANDARD_OUTPUT: i32 = -11;
const MOST_BYTES: usize = 1 << 24;
/// `D3DCOMPILE_ENABLE_STRICTNESS`, the one flag that wgpu gives in a release build.
const STRICT: u32 = 1 << 11;
/// `D3DCOMPILE_SKIP_OPTIMIZATION`, which it adds in a debug build.
const UNOPTIMISED: u32 = 1 << 2;
const FLAGS: u32 = if cfg!(optimise) { STRICT } else { STRICT | UNOPTIMISED };

/// The methods of an `ID3DBlob`.
#[repr(C)]
struct BlobMethods {
    of_iunknown: [usize; 3],
    pointer: unsafe extern "system" fn(Blob) -> *const u8,
    size: unsafe extern "system" fn(Blob) -> usize,
}

type Blob = *const *const BlobMethods;

#[link(name = "kernel32", kind = "raw-dylib")]
unsafe extern "system" {
    fn ExitProcess(code: u32) -> !;
    fn GetStdHandle(which: i32) -> usize;
    fn LocalAlloc(flags: u32, size: usize) -> *mut u8;
    fn ReadFile(file: usize, into: *mut u8, size: u32, read: &mut u32, overlapped: *mut u8) -> i32;
    fn WriteFile(file: usize, from: *const u8, size: u32, written: &mut u32, overlapped: *mut u8) -> i32;
}

#[link(name = "d3dcompiler_47", kind = "raw-dylib")]
unsafe extern "system" {
    fn D3DCompile(
        source: *const u8,
        size: usize,
        name: *const u8,
        defines: *const u8,
        include: *const u8,
        entry: *const u8,
        profile: *const u8,
        flags: u32,
        effect_flags: u32,
        code: &mut Blob,
        messages: &mut Blob,
    ) -> i32;
}

#[unsafe(no_mangle)]
unsafe extern "system" fn mainCRTStartup() -> ! {
    // SAFETY: the buffer has `MOST_BYTES`, and xtask gives the first line as documented.
    unsafe {
        let (input, mut size, mut count) = (LocalAlloc(0, MOST_BYTES), 0, 0);
        let file = GetStdHandle(STANDARD_INPUT);
        while ReadFile(file, input.add(size), (MOST_BYTES - size) as u32, &mut count, null_mut()) != 0 && count > 0 {
            size += count as usize;
        }
        // Ends a C string at the next blank, and returns what follows.
        let cut = |mut at: *mut u8| {
            while *at > b' ' {
                at = at.add(1);
            }
            *at = 0;
            at.add(1)
        };
        let profile = cut(input);
        let entry = cut(profile);
        let source = cut(entry);
        let (size, name) = (size - source.offset_from_unsigned(input), c"hlsl".as_ptr().cast());
        let (mut code, mut messages) = (null(), null());
        let result = D3DCompile(source, size, name, null(), null(), entry, profile, FLAGS, 0, &mut code, &mut messages);
        if !messages.is_null() {
            let (text, size) = (((**messages).pointer)(messages), ((**messages).size)(messages));
            WriteFile(GetStdHandle(STANDARD_OUTPUT), text, size as u32, &mut count, null_mut());
        }
        ExitProcess(u32::from(result < 0))
    }
}

#[panic_handler]
fn abort(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: it takes no pointer.
    unsafe { ExitProcess(2) }
}
