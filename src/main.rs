//! Starts the workbench, or runs a command.

use std::process::ExitCode;

use clap::Parser;
use ergosphere::app::{self, Document};
use ergosphere::cli::{Cli, Failure, SceneArguments};

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = cli.prepare().and_then(|()| match cli.command {
        Some(command) => command.run(),
        None => open_workbench(&cli.scene),
    });
    outcome.map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            failure.exit_code()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn open_workbench(arguments: &SceneArguments) -> Result<(), Failure> {
    let mut document = Document::opened(arguments.load_unchanged()?, arguments.preset.as_deref());
    document.scene = arguments.change(document.scene)?;
    app::run(document).map_err(|error| Failure::Other(error.to_string()))
}
