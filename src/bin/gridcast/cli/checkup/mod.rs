//! "Check my GPU": rounds of `compare` and `bench` on the visitor's adapter, told as they go.

#[cfg(target_family = "wasm")]
mod exports;
mod news;
mod rounds;
#[cfg(test)]
mod tests;

use anyhow::Result;
use gridcast::Renderer;
use gridcast::embed::{choose_adapter_async, wgpu};

use super::bench::gpu::Rig;
use super::bench::{self, Course, Race};
use super::compare::findings::{Findings, data_url};
use super::compare::{self, Comparison};
use super::diff::{self, Picture};
use super::framing::name_of;
use news::{News, Pictured};
use rounds::{Query, Round, Rounds};

/// Later failures are in the report, but their pictures would fill a phone's memory.
const MOST_PICTURED: usize = 8;

struct Checkup<'a> {
    tell: &'a mut dyn FnMut(News<'_>),
    /// How many steps are done, and how many there are.
    done: usize,
    total: usize,
    pictured: usize,
}

/// Runs the whole check. The verdict is told before the timing starts, so it outlasts a fault there.
async fn check(query: &Query, tell: &mut dyn FnMut(News<'_>)) -> Result<()> {
    let rounds = Rounds::of(query)?;
    let mut checkup = Checkup {
        tell,
        done: 0,
        total: rounds.steps(),
        pictured: 0,
    };
    checkup.compare_all(&rounds.comparisons).await?;
    for round in &rounds.races {
        checkup.race(round).await?;
    }
    Ok(())
}

/// What `gridcast diff` says of two files, and its pictures.
fn compare_files(first: (String, &[u8]), second: (String, &[u8])) -> Result<Pictured> {
    let (first, second) = (
        Picture::decode(first.0, first.1)?,
        Picture::decode(second.0, second.1)?,
    );
    let difference = diff::between(&first, &second)?;
    let mut pictures = Vec::new();
    if let Some(difference) = &difference {
        for Picture { name, frame, .. } in [&first, &second] {
            pictures.push((name.clone(), data_url(frame)?));
        }
        pictures.push(("Difference".into(), data_url(difference.picture())?));
    }
    Ok(Pictured {
        cause: diff::verdict(difference.as_ref()),
        pictures,
    })
}

impl Checkup<'_> {
    async fn compare_all(&mut self, rounds: &[Round<compare::Plan>]) -> Result<()> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let kind = choose_adapter_async(&instance, None)
            .await?
            .get_info()
            .device_type;
        let mut tested = Renderer::gpu_async().await?;
        (self.tell)(News::Adapter {
            name: tested.name(),
            is_software: kind == wgpu::DeviceType::Cpu,
        });
        self.report(&format!(
            "gridcast {} on {}",
            env!("CARGO_PKG_VERSION"),
            tested.name()
        ));

        let mut sum = Findings {
            adapter: tested.name().into(),
            ..Findings::default()
        };
        for round in rounds {
            let findings = self.compare(round, &mut tested).await?;
            sum.views += findings.views;
            sum.failing_views += findings.failing_views;
            sum.differing_pixels += findings.differing_pixels;
        }
        let text = &sum.verdict();
        (self.tell)(News::Verdict {
            text,
            is_exact: sum.failing_views == 0,
        });
        self.report(&format!("\nIn all, {text}"));
        Ok(())
    }

    async fn compare(
        &mut self,
        round: &Round<compare::Plan>,
        tested: &mut Renderer,
    ) -> Result<Findings> {
        let plan = &round.plan;
        let mut comparison = Comparison::new(plan, plan.map.campaign()?, tested);
        let doing = format!("Comparing views of {}", comparison.findings.campaign);
        self.begin(&doing, &round.command);
        let mut told = 0;
        while comparison.next_level()? {
            while comparison.next_view().await? {
                for failure in &comparison.findings.failures[told..] {
                    self.show(failure)?;
                    told += 1;
                }
                self.advance(&doing, 1);
            }
        }
        let findings = comparison.findings;
        (self.tell)(News::Compared {
            campaign: &findings.campaign,
            effects: &name_of(plan.effects).unwrap_or_default(),
            views: findings.views,
            differing_pixels: findings.differing_pixels,
        });
        self.report(&findings.verdict());
        Ok(findings)
    }

    fn show(&mut self, failure: &compare::findings::Failure) -> Result<()> {
        self.report(&failure.to_string());
        if self.pictured < MOST_PICTURED {
            self.pictured += 1;
            let pictures = failure
                .pictures()?
                .map(|(caption, url)| (caption.into(), url));
            let shown = Pictured {
                cause: failure.difference.to_string(),
                pictures: pictures.into(),
            };
            (self.tell)(News::Failure {
                level: &failure.level,
                command: &failure.command,
                shown,
            });
        }
        Ok(())
    }

    async fn race(&mut self, round: &Round<bench::Plan>) -> Result<()> {
        let plan = &round.plan;
        let course = Course::load(plan, &plan.map.campaign()?)?;
        let doing = format!("Timing {}", course.level.name());
        self.begin(&doing, &round.command);
        let rig = Rig::open(plan.size).await?;
        let mut race = Race::new(
            &course,
            Some(&rig),
            bench::cpu::contenders(&course.level, plan.size)?,
        )?;
        while race.step().await? {
            self.advance(&doing, 1);
        }
        race.results.cpu = Some(Renderer::cpu().name().into());
        let results = &race.results;
        (self.tell)(News::Timed {
            level: course.level.name(),
            size: plan.size,
            contenders: results.contenders().collect(),
            passes: results.passes().collect(),
        });
        self.report(&results.table());
        if results.passes().next().is_none() {
            self.report("The browser gives no timestamps, so the passes are not timed.");
        }
        Ok(())
    }

    fn begin(&mut self, doing: &str, command: &str) {
        self.report(&format!("\n$ {command}"));
        self.advance(doing, 0);
    }

    fn advance(&mut self, doing: &str, steps: usize) {
        self.done += steps;
        let (done, total) = (self.done, self.total);
        (self.tell)(News::Progress { doing, done, total });
    }

    fn report(&mut self, lines: &str) {
        (self.tell)(News::Report { lines });
    }
}
