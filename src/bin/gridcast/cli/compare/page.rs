//! The report: one page that needs no other file.

use std::fmt::Write;

use anyhow::Result;
use html_escape::encode_text;

use super::findings::{Failure, Findings};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>gridcast compare</title>
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
.pass, .fail { padding: .5rem 1rem; border-left: .4rem solid; font-weight: 600 }
.pass { border-color: #2a4 } .fail { border-color: #d33 }
th, td { text-align: left; padding: .1rem 2rem .1rem 0 }
pre { white-space: pre-wrap; padding: .75rem; background: #8882; user-select: all }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 1rem }
figure { margin: 0 } img { width: 100%; image-rendering: pixelated }
</style>
"#;

pub fn write(findings: &Findings) -> Result<String> {
    let mut page = String::from(HEAD);
    let class = if findings.failing_views == 0 {
        "pass"
    } else {
        "fail"
    };
    writeln!(page, "<h1>{}</h1>", encode_text(&findings.campaign))?;
    writeln!(
        page,
        "<p class=\"{class}\">{}</p>",
        encode_text(&findings.verdict())
    )?;
    writeln!(
        page,
        "<p>gridcast {}, seed {}.</p>",
        env!("CARGO_PKG_VERSION"),
        findings.seed
    )?;
    writeln!(page, "<table><tr><th>Level<th>Views")?;
    for (name, views) in &findings.levels {
        writeln!(page, "<tr><td>{}<td>{views}", encode_text(name))?;
    }
    writeln!(page, "</table>")?;
    if findings.failures.len() < findings.failing_views as usize {
        writeln!(
            page,
            "<p>The first {} failing views follow.</p>",
            findings.failures.len()
        )?;
    }
    for failure in &findings.failures {
        let Failure {
            view,
            level,
            command,
            difference,
        } = failure;
        writeln!(page, "<h2>View {view}, in {}</h2>", encode_text(level))?;
        writeln!(
            page,
            "<p>{}</p>\n<pre>{}</pre>",
            encode_text(&difference.to_string()),
            encode_text(command.as_deref().unwrap_or_default())
        )?;
        writeln!(page, "<div class=\"pictures\">")?;
        for (caption, source) in failure.pictures()? {
            writeln!(
                page,
                "<figure><img alt=\"{caption}\" src=\"{source}\"><figcaption>{caption}</figcaption></figure>"
            )?;
        }
        writeln!(page, "</div>")?;
    }
    Ok(page)
}

#[cfg(test)]
mod tests {
    use base64::prelude::*;
    use gridcast::{Campaign, Renderer, testing};

    use super::*;

    #[test]
    fn a_failure_has_its_three_pictures_and_names_stay_text() {
        let (level, name) = (
            Campaign::built_in().level(1, 3).unwrap(),
            "</h1><script>alert(1)</script> & co",
        );
        let view = level.view(320, 200, level.start(), level.look());
        let draw = |sprites| {
            Renderer::cpu()
                .render(level.scene(), &view.with_sprites(sprites))
                .unwrap()
        };
        let difference = testing::difference(&draw(&level.sprites()), &draw(&[])).unwrap();
        let pictures = [
            difference.expected(),
            difference.actual(),
            difference.picture(),
        ]
        .map(|frame| frame.to_png().unwrap());
        let page = write(&Findings {
            campaign: name.into(),
            adapter: name.into(),
            seed: 1,
            levels: vec![(name.into(), 9)],
            views: 9,
            failing_views: 1,
            differing_pixels: difference.count(),
            failures: vec![Failure {
                view: 4,
                level: name.into(),
                command: Some(format!("gridcast render '{name}'")),
                difference,
            }],
        })
        .unwrap();
        assert!(!page.contains("<script"));
        assert_eq!(
            page.matches("&lt;/h1&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp; co")
                .count(),
            5
        );
        let sources = page.split("base64,").skip(1).map(|rest| {
            BASE64_STANDARD
                .decode(rest.split('"').next().unwrap())
                .unwrap()
        });
        assert_eq!(Vec::from_iter(sources), pictures);
    }
}
