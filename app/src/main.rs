//! The `orbstorm` program.

fn main() -> std::process::ExitCode {
    orbstorm::main()
}
