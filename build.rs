// It runs on a desktop, even for the site.
#![allow(clippy::disallowed_methods)]

use std::{env, error::Error, fs, path::Path};

const SCREENS: &str = "src/app/screens/mod.rs";

fn main() -> Result<(), Box<dyn Error>> {
    // These folders are embedded whole, so a new file in them must cause a rebuild.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenarios");
    #[cfg(feature = "gui")]
    copy_fonts()?;
    list_screens()
}

/// Only those that are used, since the rest would be most of the site's size.
#[cfg(feature = "gui")]
fn copy_fonts() -> Result<(), Box<dyn Error>> {
    for style in ["Regular", "Italic", "Semibold", "Bold"] {
        let name = format!("LibertinusSerif-{style}");
        let is_named = |font: &&[u8]| {
            let names = ttf_parser::Face::parse(font, 0).into_iter().flat_map(|face| face.names());
            names
                .filter(|it| it.name_id == ttf_parser::name_id::POST_SCRIPT_NAME)
                .any(|it| it.to_string().as_ref() == Some(&name))
        };
        let font = typst_assets::fonts().find(is_named).ok_or(format!("there is no font called {name}"))?;
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name).with_extension("otf"), font)?;
    }
    Ok(())
}

/// So that a new screen needs only its `mod` line. A macro could do the same, but rustfmt does not
/// follow the modules that one declares.
fn list_screens() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SCREENS}");
    let text = fs::read_to_string(SCREENS)?;
    let screens =
        text.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let additions: String = screens.map(|screen| format!("app.add_plugins({screen}::plugin);")).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("screens.rs"), format!("{{ {additions} }}"))?;
    Ok(())
}
