//! The extension for Visual Studio Code, as the zip that it installs.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell::root;

const CONTENT_TYPES: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"#;

pub fn package(into: &Path) -> Result<()> {
    let source = |name| fs::read_to_string(root().join("crates/ayocpc/vscode").join(name));
    let mut package: Value = source("package.json")?.parse()?;
    package["version"] = env!("CARGO_PKG_VERSION").into();
    let keys = package
        .as_object_mut()
        .context("package.json is no object")?;
    keys.retain(|key, _| !["scripts", "devDependencies"].contains(&key.as_str()));
    let field = |key: &str| package[key].as_str().unwrap_or_default();
    let [name, version, publisher, title, description] =
        ["name", "version", "publisher", "displayName", "description"].map(field);
    let manifest = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
    <DisplayName>{title}</DisplayName>
    <Description>{description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
  </Assets>
</PackageManifest>
"#
    );
    fs::create_dir_all(into)?;
    let path = into.join("ayocpc.vsix");
    let mut zip = ZipWriter::new(File::create(&path)?);
    for (name, text) in [
        ("[Content_Types].xml", CONTENT_TYPES.into()),
        ("extension.vsixmanifest", manifest),
        ("extension/package.json", format!("{package:#}")),
        ("extension/extension.js", source("extension.js")?),
        ("extension/README.md", source("README.md")?),
        (
            "extension/LICENSE.txt",
            fs::read_to_string(root().join("LICENSE"))?,
        ),
    ] {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    zip.finish()?;
    println!("{}", path.display());
    Ok(())
}
