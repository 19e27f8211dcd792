//! The `oldbailey` program.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    oldbailey::run(std::env::args_os(), None)
}
