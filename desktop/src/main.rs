//! The `tinyfauna` command.

fn main() -> std::process::ExitCode {
    tinyfauna::main()
}
