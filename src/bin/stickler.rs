fn main() -> std::process::ExitCode {
    stickler::main()
}
