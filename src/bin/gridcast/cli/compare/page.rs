//! The report: one page that needs no other file.

use std::fmt::Write;
use std::iter::once;

use anyhow::Result;
use html_escape::encode_text;

use super::findings::{Failure, Findings};
use super::survey::{Agreement, SAMPLES, Survey};
use crate::cli::bench::results::{Results, Row};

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
th, td { text-align: left; padding: .1rem 1.2rem .1rem 0 } th { overflow-wrap: normal }
pre { white-space: pre-wrap; padding: .75rem; background: #8882; user-select: all }
.parts { columns: 36rem; column-gap: 2rem } section { display: inline-block; width: 100% }
h2 { margin: 1rem 0 .3rem } td + td { font-variant-numeric: tabular-nums; overflow-wrap: break-word }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: 1rem }
figure { margin: 0 } img { width: 100%; image-rendering: pixelated }
</style>
"#;

/// The rows of `bench` that are shown, in a stranger's words.
const CONTENDERS: [(&str, &str); 4] = [
    ("gpu_fill", "One colour"),
    ("gpu", "Whole frame"),
    ("gpu_played", "Played frame, with its HUD"),
    ("gpu_bare", "The same view, bare"),
];

pub fn write(findings: &Findings, survey: &Survey) -> Result<String> {
    let (mut page, version) = (String::from(HEAD), env!("CARGO_PKG_VERSION"));
    writeln!(page, "<h1>{}</h1>", encode_text(&findings.campaign))?;
    write_verdict(&mut page, findings.failing_views == 0, &findings.verdict())?;
    let of_samples = format!("Effects: {}", survey.findings.verdict());
    write_verdict(&mut page, survey.is_exact(), &of_samples)?;
    for fault in &survey.faults {
        write_verdict(&mut page, false, fault)?;
    }
    writeln!(page, "<p>gridcast {version}, seed {}.</p>", findings.seed)?;

    writeln!(page, "<div class=\"parts\">")?;
    let facts = (survey.facts.iter()).map(|(name, value)| vec![name.to_string(), value.clone()]);
    write_table(&mut page, "The machine", &[], facts)?;
    let levels =
        (findings.levels.iter()).map(|(name, views)| vec![name.clone(), views.to_string()]);
    write_table(&mut page, "Random views", &["Level", "Views"], levels)?;
    write_effects(&mut page, survey)?;
    for results in &survey.timings {
        write_times(&mut page, results)?;
    }
    writeln!(page, "</div>")?;

    write_failures(&mut page, findings)?;
    write_failures(&mut page, &survey.findings)?;
    Ok(page)
}

fn write_verdict(page: &mut String, is_good: bool, text: &str) -> Result<()> {
    let class = if is_good { "pass" } else { "fail" };
    Ok(writeln!(
        page,
        "<p class=\"{class}\">{}</p>",
        encode_text(text)
    )?)
}

fn write_table(
    page: &mut String,
    title: &str,
    heads: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<()> {
    write!(
        page,
        "<section><h2>{}</h2>\n<table><tr>",
        encode_text(title)
    )?;
    for head in heads {
        write!(page, "<th>{}", encode_text(head))?;
    }
    for row in rows {
        write!(page, "\n<tr>")?;
        for cell in row {
            write!(page, "<td>{}", encode_text(&cell))?;
        }
    }
    Ok(writeln!(page, "</table></section>")?)
}

fn write_effects(page: &mut String, survey: &Survey) -> Result<()> {
    let in_words = |agreement: &Agreement| match agreement {
        Some(0) => "exact".into(),
        Some(count) => format!("{count} differ"),
        None => "not drawn".into(),
    };
    let rows = survey.effects.iter().map(|(effect, agreements)| {
        Vec::from_iter(once(effect.to_string()).chain(agreements.iter().map(in_words)))
    });
    let heads = Vec::from_iter(once("A room with").chain(SAMPLES.map(|sample| sample.name)));
    write_table(page, "Effects", &heads, rows)
}

fn write_times(page: &mut String, results: &Results) -> Result<()> {
    let row = |name: String, (_, median, p99): Row<'_>| {
        vec![name, format!("{median:.3}"), format!("{p99:.3}")]
    };
    let whole = CONTENDERS.iter().filter_map(|&(contender, words)| {
        let times = results.contenders().find(|times| times.0 == contender)?;
        Some(row(words.into(), times))
    });
    let passes = (results.passes()).map(|times| row(format!("Pass: {}", times.0), times));
    let lack = (results.passes().next().is_none())
        .then(|| vec!["The adapter has no timestamps for the passes.".into()]);
    let heads = ["Work", "Median ms", "p99 ms"];
    write_table(
        page,
        &results.title(),
        &heads,
        whole.chain(passes).chain(lack),
    )
}

fn write_failures(page: &mut String, findings: &Findings) -> Result<()> {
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
        writeln!(page, "<p>{}</p>", encode_text(&difference.to_string()))?;
        if let Some(command) = command {
            writeln!(page, "<pre>{}</pre>", encode_text(command))?;
        }
        writeln!(page, "<div class=\"pictures\">")?;
        for (caption, source) in failure.pictures()? {
            writeln!(
                page,
                "<figure><img alt=\"{caption}\" src=\"{source}\"><figcaption>{caption}</figcaption></figure>"
            )?;
        }
        writeln!(page, "</div>")?;
    }
    Ok(())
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
        let mut timed = Results::new(name, [4, 3]);
        timed.add_pass(name, 1.0);
        let survey = Survey {
            facts: vec![("Driver", name.into())],
            effects: vec![("Fog", vec![Some(0), Some(7), None])],
            timings: vec![timed],
            faults: vec![name.into()],
            ..Survey::default()
        };
        let findings = Findings {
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
        };
        let page = write(&findings, &survey).unwrap();
        assert!(page.contains("<td>Fog<td>exact<td>7 differ<td>not drawn"));
        assert!(!page.contains("class=\"pass\""));
        assert!(!page.contains("<script"));
        assert_eq!(
            page.matches("&lt;/h1&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp; co")
                .count(),
            9
        );
        let sources = page.split("base64,").skip(1).map(|rest| {
            BASE64_STANDARD
                .decode(rest.split('"').next().unwrap())
                .unwrap()
        });
        assert_eq!(Vec::from_iter(sources), pictures);
    }
}
