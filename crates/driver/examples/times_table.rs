//! Runs a BASIC program that asks a question, answers it, and prints the screen.

use ayocpc_driver::{Cpc, Error, Model};

const PROGRAM: &str = r#"
10 CLS:INPUT "Which table";n
20 FOR i=1 TO 12:PRINT i;"x";n;"=";i*n:NEXT
"#;

fn main() -> Result<(), Error> {
    let mut cpc = Cpc::new(Model::Cpc6128);
    cpc.run_listing(PROGRAM)?;
    cpc.until("Which table?", 1.0)?;
    cpc.type_text("7\n")?;
    cpc.until("= 84", 2.0)?;
    print!("{}", cpc.screen_text());
    Ok(())
}
