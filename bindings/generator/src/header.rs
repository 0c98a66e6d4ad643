//! The C header, and its listing in `api/`.

use std::fs;
use std::path::Path;

use cbindgen::{Builder, Config};

use crate::Result;

pub fn write(root: &Path) -> Result {
    let folder = root.join("bindings/c");
    let mut config = Config::from_file(folder.join("cbindgen.toml"))?;
    let generate = |config: &Config| -> Result<String> {
        let builder = Builder::new().with_config(config.clone());
        let mut text = Vec::new();
        builder.with_src(folder.join("src/lib.rs")).generate()?.write(&mut text);
        Ok(String::from_utf8(text)?)
    };
    let defaults = default_functions(&generate(&config)?);
    config.trailer = Some(format!("{defaults}#endif /* WATCHKEEP_H */"));
    fs::write(folder.join("include/watchkeep.h"), generate(&config)?)?;

    (config.documentation, config.line_length, config.header) = (false, usize::MAX, None);
    Ok(fs::write(root.join("api/c.txt"), listing(&generate(&config)?))?)
}

/// An inline function for each `wk_init_` call, so that the size is that in the caller's header.
fn default_functions(header: &str) -> String {
    let function = |line: &str| {
        let (name, arguments) = line.strip_prefix("WkResult wk_init_")?.split_once('(')?;
        let settings = arguments.split(' ').next()?;
        Some(format!(
            "// A `{settings}` with the defaults.\n\
             static inline {settings} wk_default_{name}(void) {{\n    \
                 {settings} def;\n    \
                 (void)wk_init_{name}(&def, sizeof def);\n    \
                 return def;\n\
             }}\n\n"
        ))
    };
    header.lines().filter_map(function).collect()
}

/// One line for each declaration, field and constant. Their order fixes each layout and value.
fn listing(header: &str) -> String {
    let (mut listing, mut members) = (String::new(), None::<Vec<&str>>);
    for line in header.lines().map(|line| line.trim().trim_end_matches([';', ',', '{', ' '])) {
        let is_declaration = ["#define WK_", "typedef "].iter().any(|it| line.starts_with(it))
            || (line.contains("wk_") && !line.starts_with('('));
        match (&mut members, line.strip_prefix("} ")) {
            _ if ["typedef struct", "typedef enum"].contains(&line) => members = Some(Vec::new()),
            (Some(all), Some(owner)) => {
                listing.extend(all.iter().map(|line| member(owner, line)));
                members = None;
            }
            (Some(all), None) => all.push(line),
            _ if is_declaration => listing += &format!("{line}\n"),
            _ => {}
        }
    }
    listing
}

fn member(owner: &str, line: &str) -> String {
    match line.rfind([' ', '*']).filter(|_| !line.contains('(')) {
        Some(end) => format!("{owner}.{}: {}\n", &line[end + 1..], line[..=end].trim()),
        None => format!("{owner}: {line}\n"),
    }
}
